package dev.millrace.connectors.json;

import dev.millrace.model.Schema;
import dev.millrace.model.plan.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a decoder looks for in a record.
 *
 * @param timeColumn the TIMESTAMP COLUMN, or -1
 * @param timeFormat the TIMESTAMP FORMAT
 */
record RecordLayout(
    Schema schema, List<Integer> usedColumns, int timeColumn, @Nullable String timeFormat) {

  static RecordLayout of(Input input, List<Integer> usedColumns) {
    Input.Timing timing = input.timing();
    int timeColumn = timing.stamp() == Input.Stamp.COLUMN ? timing.column() : -1;
    return new RecordLayout(input.schema(), usedColumns, timeColumn, timing.format());
  }

  /** Whether the column's value is put in the row, rather than only checked. */
  boolean fills(int column) {
    return column == timeColumn || usedColumns.contains(column);
  }
}
