package dev.millrace.engine.esl;

import dev.millrace.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A compiled query of a body. */
interface RowSource {
  /** Runs it, hands over rows for as long as the taker returns true, and says if it always did. */
  boolean forEach(Predicate<Row> taker);

  /** Runs it, and holds all its rows within the call's budget. */
  default List<Row> all(Call call) {
    List<Row> rows = new ArrayList<>();
    long[] held = {0};
    forEach(
        row -> {
          held[0] += Call.weight(row);
          call.hold(held[0]);
          return rows.add(row);
        });
    return rows;
  }
}
