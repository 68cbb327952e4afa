package dev.millrace.planner.load;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The files of CCL that ship with the product, which a program imports as {@code millrace:name}.
 */
public final class Libraries {
  private static final String SCHEME = "millrace:";

  static final List<String> NAMES = List.of(SCHEME + "mining");

  private Libraries() {}

  /** Whether the name of a file is meant as a library's. */
  public static boolean isLibrary(String name) {
    return name.startsWith(SCHEME);
  }

  /** The text of a library; null if there is none of that name. */
  static @Nullable String text(String name) {
    if (!NAMES.contains(name)) {
      return null;
    }
    try (InputStream text =
        Libraries.class.getResourceAsStream(name.substring(SCHEME.length()) + ".ccl")) {
      return new String(Objects.requireNonNull(text, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the library " + name, e);
    }
  }
}
