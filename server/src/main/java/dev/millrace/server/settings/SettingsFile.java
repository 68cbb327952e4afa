package dev.millrace.server.settings;

import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A properties file whose keys are each taken once, so that what is left over is unknown. */
final class SettingsFile {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,18})\\s*(?:([KMGT])I?B?)?");

  private final String name;
  private final Map<String, String> unread = new TreeMap<>();
  private final Set<String> known = new TreeSet<>();

  SettingsFile(@Nullable Path file) {
    name = String.valueOf(file);
    if (file == null) {
      return;
    }
    Properties properties = new Properties();
    try {
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      properties.load(new StringReader(text.replace("\uFEFF", "")));
    } catch (NoSuchFileException e) {
      throw wrong("no such file");
    } catch (IOException | IllegalArgumentException e) {
      throw wrong("cannot be read as a properties file (" + e.getMessage() + ")");
    }
    properties
        .stringPropertyNames()
        .forEach(key -> unread.put(key, properties.getProperty(key).strip()));
  }

  @Nullable String text(String key) {
    known.add(key);
    return unread.remove(key);
  }

  /**
   * A whole number from 1 to {@code most}, which may end in KB, MB, GB or TB if it counts bytes.
   */
  long number(String key, long fallback, long most) {
    String text = text(key);
    if (text == null) {
      return fallback;
    }
    boolean bytes = key.endsWith("-bytes");
    Matcher size = SIZE.matcher(text.replace("_", "").toUpperCase(Locale.ROOT));
    if (size.matches() && (bytes || size.group(2) == null)) {
      int shift = size.group(2) == null ? 0 : 10 * ("KMGT".indexOf(size.group(2)) + 1);
      long count = Long.parseLong(size.group(1));
      if (count >= 1 && count <= most >> shift) {
        return count << shift;
      }
    }
    throw wrong(
        "%s is '%s', but must be a whole number from 1 to %d%s"
            .formatted(key, text, most, bytes ? ", or a size such as 64MB" : ""));
  }

  int count(String key, int fallback, int most) {
    return (int) number(key, fallback, most);
  }

  /** The values of all keys that begin with a prefix, by the rest of the key. */
  Map<String, String> under(String prefix) {
    known.add(prefix + "*");
    Map<String, String> found = new TreeMap<>();
    unread.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    unread.keySet().removeIf(key -> key.startsWith(prefix));
    return found;
  }

  void refuseUnknownKeys() {
    if (!unread.isEmpty()) {
      throw wrong(
          "unknown setting %s; the settings are %s"
              .formatted(String.join(", ", unread.keySet()), String.join(", ", known)));
    }
  }

  Problem wrong(String what) {
    return new Problem(Problem.Kind.WRONG, name + ": " + what);
  }
}
