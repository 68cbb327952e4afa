package dev.millrace.benchmarks.nexmark;

import dev.millrace.planner.load.ProjectText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The queries. Each is a project of its own, and publishes into the stream that has its name. */
public final class Queries {
  /** From q0 to q22. */
  public static final List<String> NAMES = IntStream.range(0, 23).mapToObj(n -> "q" + n).toList();

  private Queries() {}

  public static ProjectText text(String name) {
    Map<String, String> files = new HashMap<>();
    for (String file : List.of(name + ".ccl", "schemas.ccl", "valid-bids.ccl")) {
      files.put(file, read(file));
    }
    return new ProjectText(name, name + ".ccl", files, Map.of());
  }

  private static String read(String file) {
    try (InputStream in = Queries.class.getResourceAsStream("/nexmark/" + file)) {
      return new String(Objects.requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
