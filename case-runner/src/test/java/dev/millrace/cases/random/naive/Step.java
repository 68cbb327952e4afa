package dev.millrace.cases.random.naive;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change of a window.
 *
 * @param arrivals kept or not
 * @param before the rows that it held, oldest first
 */
record Step(List<Held> arrivals, List<Held> before, List<Held> after, boolean silent) {
  boolean brought(@Nullable Held held) {
    return held != null && arrivals.contains(held);
  }

  List<Held> removed() {
    return before.stream().filter(held -> !after.contains(held)).toList();
  }
}
