package dev.millrace.server.access;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The layout that the users file and the rules file share: one entry a line, and # comments. */
final class Lines {
  private Lines() {}

  /** Throws IllegalArgumentException with the number of the line that {@code entry} refused. */
  static <T> List<T> parse(String text, Function<String, T> entry) {
    List<T> entries = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int index = 0; index < lines.size(); index++) {
      String content = content(lines.get(index));
      try {
        if (!content.isEmpty()) {
          entries.add(entry.apply(content));
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("line " + (index + 1) + ": " + e.getMessage(), e);
      }
    }
    return entries;
  }

  static String content(String line) {
    return line.replace("\uFEFF", "").replaceFirst("(^|\\s)#.*", "").strip();
  }
}
