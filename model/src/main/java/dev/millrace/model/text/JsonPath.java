package dev.millrace.model.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way into a JSON value: {@code $.a.b[0]}, {@code a.b[0]}, {@code $['a b']}, {@code $."a.b"}. */
public record JsonPath(List<Step> steps) {
  private static final Pattern STEP =
      Pattern.compile(
          "\\.([^.\\[\\]\"*]++)|\\.\"([^\"]*+)\"|\\['([^']*+)']|\\[\"([^\"]*+)\"]|\\[(\\d{1,9})]");
  private static final int INDEX_GROUP = 5;

  /** The member of an object that has this name or, with no name, an element of an array. */
  public record Step(@Nullable String name, int index) {}

  public JsonPath {
    steps = List.copyOf(steps);
  }

  public static JsonPath parse(String text) {
    String path =
        text.startsWith("$") ? text.substring(1) : text.startsWith("[") ? text : "." + text;
    List<Step> steps = new ArrayList<>();
    Matcher matcher = STEP.matcher(path);
    for (int next = 0; next < path.length(); next = matcher.end()) {
      if (!matcher.region(next, path.length()).lookingAt()) {
        throw new MalformedTextException(
            text, "a JSON path", "write names and indexes, such as '$.order.items[0].price'");
      }
      steps.add(step(matcher));
    }
    return new JsonPath(steps);
  }

  private static Step step(Matcher matcher) {
    for (int group = 1; group < INDEX_GROUP; group++) {
      if (matcher.group(group) != null) {
        return new Step(matcher.group(group), -1);
      }
    }
    return new Step(null, Integer.parseInt(matcher.group(INDEX_GROUP)));
  }
}
