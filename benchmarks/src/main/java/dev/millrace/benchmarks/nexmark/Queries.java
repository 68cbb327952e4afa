package dev.millrace.benchmarks.nexmark;

import dev.millrace.benchmarks.comparison.Resources;
import dev.millrace.planner.load.ProjectText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The queries. Each is a project of its own, and publishes into the stream that has its name. */
public final class Queries {
  /** From q0 to q22. */
  public static final List<String> NAMES = IntStream.range(0, 23).mapToObj(n -> "q" + n).toList();

  private static final Pattern DECLARATION = Pattern.compile("CREATE INPUT STREAM (\\w+)[^;]*;");

  private Queries() {}

  public static ProjectText text(String name) {
    Map<String, String> files = new HashMap<>();
    for (String file : List.of(name + ".ccl", "schemas.ccl", "valid-bids.ccl")) {
      files.put(file, Resources.text("/nexmark/" + file));
    }
    return new ProjectText(name, name + ".ccl", files, Map.of());
  }

  /** A project reads every input that it declares, since each moves its clock. */
  public static ProjectText withoutUnusedInputs(String name) {
    Map<String, String> files = new HashMap<>(text(name).files());
    String query = Resources.text("/nexmark/" + name + ".ccl");
    if (!query.contains("valid-bids.ccl")) {
      files.put(
          "schemas.ccl",
          DECLARATION
              .matcher(Resources.text("/nexmark/schemas.ccl"))
              .replaceAll(
                  input -> query.matches("(?s).*\\b" + input.group(1) + "\\b.*") ? "$0" : ""));
    }
    return new ProjectText(name, name + ".ccl", files, Map.of());
  }
}
