package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A row that may be part of a match.
 *
 * @param number rises with each row that the task's operator takes, so it tells rows apart and
 *     orders them
 * @param age orders it across tasks; empty unless a timer publishes the matches
 */
@SuppressWarnings("ArrayRecordComponent")
record Candidate(Row row, long number, byte[] age) {
  long time() {
    return row.time();
  }

  /** Matches in the order of their publishing: by each alias in turn, one with no row first. */
  static int compare(@Nullable Candidate[] one, @Nullable Candidate[] other) {
    for (int alias = 0; alias < one.length; alias++) {
      int order = Long.compare(numberOf(one[alias]), numberOf(other[alias]));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  /** The same order as bytes, which holds across tasks. */
  static byte[] orderOf(@Nullable Candidate[] match) {
    ByteWriter order = new ByteWriter();
    for (Candidate candidate : match) {
      order.writeByte(candidate == null ? 0 : 1);
      order.writeRaw(candidate == null ? Bytes.EMPTY : candidate.age);
    }
    return order.toBytes();
  }

  /** Makes RANDOM() in a timer's turn, which all tasks share, depend on these bytes alone. */
  static void seed(Scope scope, byte[] seed) {
    Row key = new Row(1);
    key.setObject(0, seed);
    scope.setArea(Expression.Area.KEY, key);
  }

  private static long numberOf(@Nullable Candidate candidate) {
    return candidate == null ? -1 : candidate.number;
  }
}
