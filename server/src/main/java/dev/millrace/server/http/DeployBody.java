package dev.millrace.server.http;

import dev.millrace.planner.load.ProjectText;
import dev.millrace.server.project.DeployOptions;
import io.javalin.http.Context;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code PUT /projects/{name}} is given: as JSON, or as a text and query parameters. */
record DeployBody(
    @Nullable String main,
    @Nullable Map<String, String> files,
    @Nullable Map<String, String> parameters,
    @Nullable Options options) {
  private static final String SHAPE =
      "{\"main\":\"a.ccl\",\"files\":{\"a.ccl\":\"...\"},\"parameters\":{},\"options\":{}}";

  record Options(
      @Nullable Integer partitions,
      @Nullable String from,
      boolean dryRun,
      boolean append,
      boolean allowStateLoss) {}

  static DeployBody read(Context context, String name, String body) {
    if (Messages.hasJson(context)) {
      Messages.allowParameters(context);
      return Messages.parse(body, DeployBody.class, SHAPE);
    }
    Messages.allowParameters(
        context, "partitions", "from", "dryRun", "append", "allowStateLoss", "param");
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String pair : context.queryParams("param")) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw Messages.wrong("param is '" + pair + "', but must be name=value");
      }
      parameters.put(pair.substring(0, equals), pair.substring(equals + 1));
    }
    String partitions = context.queryParam("partitions");
    Options options =
        new Options(
            partitions == null ? null : Messages.number("partitions", partitions),
            context.queryParam("from"),
            flag(context, "dryRun"),
            flag(context, "append"),
            flag(context, "allowStateLoss"));
    return new DeployBody(null, Map.of(name + ".ccl", body), parameters, options);
  }

  ProjectText text(String name) {
    Map<String, String> given = parameters == null ? Map.of() : parameters;
    if (files == null || files.isEmpty()) {
      throw Messages.wrong("the body has no files; send " + SHAPE);
    }
    if (files.values().stream().anyMatch(Objects::isNull)
        || given.values().stream().anyMatch(Objects::isNull)) {
      throw Messages.wrong("a file or a parameter is null; each must be a string");
    }
    String first = main == null && files.size() == 1 ? files.keySet().iterator().next() : main;
    if (first == null || !files.containsKey(first)) {
      throw Messages.wrong(
          "'main' must name one of the files: " + String.join(", ", files.keySet()));
    }
    return new ProjectText(name, first, files, given);
  }

  DeployOptions deployOptions() {
    Options given = options == null ? new Options(null, null, false, false, false) : options;
    String from = Objects.requireNonNullElse(given.from(), "earliest");
    boolean latest = from.equalsIgnoreCase("latest");
    Instant since =
        latest || from.equalsIgnoreCase("earliest")
            ? null
            : Messages.time(
                "from", from, "earliest, latest or a time such as 2025-01-31T09:30:00Z");
    return new DeployOptions(
        given.partitions(), latest, since, given.dryRun(), given.append(), given.allowStateLoss());
  }

  static boolean flag(Context context, String name) {
    String value = context.queryParam(name);
    if (value != null && !value.matches("|true|false")) {
      throw Messages.wrong("%s is '%s', but must be true or false".formatted(name, value));
    }
    return value != null && !value.equals("false");
  }
}
