package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import java.util.List;

/** An accumulator, and the inputs that must not be NULL for a row to reach it. */
final class Feed {
  final Accumulator accumulator;
  private final int[] required;

  Feed(Accumulator accumulator, List<Argument> required) {
    this.accumulator = accumulator;
    this.required = required.stream().mapToInt(Argument::column).toArray();
  }

  boolean takes(Row inputs) {
    for (int column : required) {
      if (inputs.isNull(column)) {
        return false;
      }
    }
    return true;
  }
}
