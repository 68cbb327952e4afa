package dev.millrace.cases.random;

import dev.millrace.model.Row;
import org.jspecify.annotations.Nullable;

/** A row of an input stream or, with no stream, the clock reaching the row's timestamp. */
record Line(@Nullable String stream, Row row) {
  static Line clock(long time) {
    return new Line(null, new Row(0).at(time));
  }

  long time() {
    return row.time();
  }
}
