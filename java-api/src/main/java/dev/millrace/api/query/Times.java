package dev.millrace.api.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The timestamps of the first and last row of a match, as expressions. A match is stamped when it
 * is published, so one that is part of another carries these in two leading columns.
 */
record Times(String first, String last) {
  static final String FIRST = "_first_time";
  static final String LAST = "_last_time";

  /** Of the rows of a step that is rendered with its times if it has any. */
  static Times of(Step step, @Nullable String source) {
    String name = source == null ? "" : Ccl.name(source);
    if (!step.isMatch()) {
      return new Times("GETTIMESTAMP(" + name + ")", "GETTIMESTAMP(" + name + ")");
    }
    String prefix = source == null ? "" : name + ".";
    return new Times(prefix + FIRST, prefix + LAST);
  }

  /** From the earlier first to the later last. */
  Times with(Times other) {
    return new Times(
        "LEAST(%s, %s)".formatted(first, other.first),
        "GREATEST(%s, %s)".formatted(last, other.last));
  }

  List<String> items() {
    return List.of(first + " AS " + FIRST, last + " AS " + LAST);
  }
}
