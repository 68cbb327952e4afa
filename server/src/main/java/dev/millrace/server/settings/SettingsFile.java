package dev.millrace.server.settings;

import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A properties file and the environment variables that override it. Each key is taken once, so that
 * what is left over is unknown. A new setting needs only a call here and a row in the manual.
 */
final class SettingsFile {
  static final String VARIABLE_PREFIX = "MILLRACE_CONFIG_";

  private static final Pattern SIZE = Pattern.compile("(\\d{1,18})\\s*(?:([KMGT])I?B?)?");
  private static final String FROM_FILE = "-file";

  private final @Nullable Path file;
  private final Map<String, String> unread = new TreeMap<>();
  private final Map<String, String> unreadVariables = new TreeMap<>();

  /** The variables that gave values, by key. */
  private final Map<String, String> overridden = new HashMap<>();

  private final Set<String> known = new TreeSet<>();
  private final Set<String> sections = new TreeSet<>();

  SettingsFile(@Nullable Path file, Map<String, String> environment) {
    this.file = file;
    environment.forEach(
        (variable, value) -> {
          if (variable.startsWith(VARIABLE_PREFIX)) {
            unreadVariables.put(variable, value.strip());
          }
        });
    if (file != null) {
      load(file);
    }
  }

  /** The value, or null if it is absent or empty. So an empty variable restores the default. */
  @Nullable String text(String key) {
    if (sections.stream().noneMatch(key::startsWith)) {
      known.add(key);
    }
    String value = unread.remove(key);
    String override = unreadVariables.remove(variable(key));
    if (override != null) {
      overridden.put(key, variable(key));
      value = override;
    }
    return value == null || value.isEmpty() ? null : value;
  }

  /** Values with commas between. */
  List<String> list(String key) {
    String text = text(key);
    return text == null
        ? List.of()
        : Arrays.stream(text.split(",", -1))
            .map(String::strip)
            .filter(item -> !item.isEmpty())
            .toList();
  }

  boolean flag(String key, boolean fallback) {
    String text = text(key);
    if (text != null && !text.matches("(?i)true|false")) {
      throw wrong(key, "is '" + text + "', but must be true or false");
    }
    return text == null ? fallback : Boolean.parseBoolean(text);
  }

  /** An absolute path. A relative one in the file begins at the file's folder. */
  @Nullable Path path(String key) {
    String text = text(key);
    return text == null ? null : resolve(key, text);
  }

  List<Path> paths(String key) {
    return list(key).stream().map(text -> resolve(key, text)).toList();
  }

  /**
   * The value of the key, or the contents of the file that {@code KEY-file} names. From now on it
   * is hidden in logs and answers.
   */
  @Nullable String secret(String key) {
    String value = text(key);
    Path holder = path(key + FROM_FILE);
    if (holder != null) {
      if (value != null) {
        throw wrong(key, "and " + key + FROM_FILE + " are both set; keep one");
      }
      try {
        value = Files.readString(holder).strip();
      } catch (IOException e) {
        throw wrong(key + FROM_FILE, "names " + holder + ", which cannot be read");
      }
    }
    if (value != null) {
      Secrets.add(value);
    }
    return value;
  }

  /**
   * A whole number from 1 to {@code most}, which may end in KB, MB, GB or TB if it counts bytes.
   */
  long number(String key, long fallback, long most) {
    return number(key, fallback, 1, most);
  }

  long number(String key, long fallback, long least, long most) {
    String text = text(key);
    if (text == null) {
      return fallback;
    }
    boolean bytes = key.endsWith("-bytes");
    Matcher size = SIZE.matcher(text.replace("_", "").toUpperCase(Locale.ROOT));
    if (size.matches() && (bytes || size.group(2) == null)) {
      int shift = size.group(2) == null ? 0 : 10 * ("KMGT".indexOf(size.group(2)) + 1);
      long count = Long.parseLong(size.group(1));
      if (count <= most >> shift && count << shift >= least) {
        return count << shift;
      }
    }
    String range = most == Long.MAX_VALUE ? least + " up" : least + " to " + most;
    throw wrong(
        key,
        "is '%s', but must be a whole number from %s%s"
            .formatted(text, range, bytes ? ", or a size such as 64MB" : ""));
  }

  int count(String key, int fallback, int most) {
    return (int) number(key, fallback, most);
  }

  /**
   * The names in keys of the form {@code section.NAME.field}, whose values the caller then reads. A
   * name that only variables give is in lower case.
   */
  Set<String> names(String section, String... fields) {
    List<String> endings = new ArrayList<>();
    for (String field : fields) {
      known.add(section + ".NAME." + field);
      endings.addAll(List.of("." + field, "." + field + FROM_FILE));
    }
    endings.sort(Comparator.comparing(String::length).reversed());
    String prefix = section + ".";
    sections.add(prefix);
    Map<String, String> bySpelling = new HashMap<>();
    for (String key : unread.keySet()) {
      String name = between(key, prefix, endings);
      if (name != null) {
        bySpelling.put(spelled(name), name);
      }
    }
    List<String> spelledEndings = endings.stream().map(SettingsFile::spelled).toList();
    for (String variable : unreadVariables.keySet()) {
      String name = between(variable, variable(prefix), spelledEndings);
      if (name != null) {
        bySpelling.putIfAbsent(name, name.toLowerCase(Locale.ROOT));
      }
    }
    return new TreeSet<>(bySpelling.values());
  }

  /**
   * The values of all keys that begin with a prefix, by the rest of the key. In a variable's name,
   * each underscore of that rest stands for a dot. Values may be empty.
   */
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
    String start = variable(prefix);
    unreadVariables.forEach(
        (variable, value) -> {
          if (variable.startsWith(start)) {
            String rest =
                variable.substring(start.length()).toLowerCase(Locale.ROOT).replace('_', '.');
            found.put(rest, value);
            overridden.put(prefix + rest, variable);
          }
        });
    unreadVariables.keySet().removeIf(variable -> variable.startsWith(start));
    return found;
  }

  void refuseUnknownKeys() {
    String settings = "; the settings are " + String.join(", ", known);
    if (!unread.isEmpty()) {
      throw wrong("unknown setting " + String.join(", ", unread.keySet()) + settings);
    }
    if (!unreadVariables.isEmpty()) {
      throw new Problem(
          Problem.Kind.WRONG,
          "the environment: unknown setting "
              + String.join(", ", unreadVariables.keySet())
              + settings);
    }
  }

  /** A refusal that says where the value came from. {@code what} follows the key in a sentence. */
  Problem wrong(String key, String what) {
    String variable = overridden.get(key);
    return variable == null
        ? wrong(key + " " + what)
        : new Problem(Problem.Kind.WRONG, variable + ": " + key + " " + what);
  }

  Problem wrong(String what) {
    return new Problem(Problem.Kind.WRONG, (file == null ? "the environment" : file) + ": " + what);
  }

  private void load(Path path) {
    Properties properties =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object key, Object value) {
            if (unread.put(key.toString(), value.toString().strip()) != null) {
              throw wrong(key + " is set twice; keep one");
            }
            return null;
          }
        };
    try {
      String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
      properties.load(new StringReader(text.replace("\uFEFF", "")));
    } catch (NoSuchFileException e) {
      throw wrong("no such file");
    } catch (IOException | IllegalArgumentException e) {
      throw wrong("cannot be read as a properties file (" + e.getMessage() + ")");
    }
  }

  private Path resolve(String key, String text) {
    try {
      boolean inFile = file != null && !overridden.containsKey(key);
      Path path = file != null && inFile ? file.resolveSibling(text) : Path.of(text);
      return path.toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw wrong(key, "is not a path: " + e.getReason());
    }
  }

  private static @Nullable String between(String text, String start, List<String> endings) {
    for (String ending : endings) {
      int end = text.length() - ending.length();
      if (text.startsWith(start) && text.endsWith(ending) && end > start.length()) {
        return text.substring(start.length(), end);
      }
    }
    return null;
  }

  private static String variable(String key) {
    return VARIABLE_PREFIX + spelled(key);
  }

  private static String spelled(String key) {
    return key.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
  }
}
