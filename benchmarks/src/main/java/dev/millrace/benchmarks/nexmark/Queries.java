package dev.millrace.benchmarks.nexmark;

import dev.millrace.benchmarks.comparison.Resources;
import dev.millrace.planner.load.ProjectText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The queries. Each is a project of its own, and publishes into the stream that has its name. */
public final class Queries {
  /** From q0 to q22. */
  public static final List<String> NAMES = IntStream.range(0, 23).mapToObj(n -> "q" + n).toList();

  private Queries() {}

  public static ProjectText text(String name) {
    Map<String, String> files = new HashMap<>();
    for (String file : List.of(name + ".ccl", "schemas.ccl", "valid-bids.ccl")) {
      files.put(file, Resources.text("/nexmark/" + file));
    }
    return new ProjectText(name, name + ".ccl", files, Map.of());
  }
}
