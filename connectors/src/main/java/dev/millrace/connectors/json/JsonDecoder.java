package dev.millrace.connectors.json;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON records of one input stream. Only the used columns are filled, but every declared
 * one is checked, so that whether a record is readable never depends on the statements. It sees no
 * key or header, so it looks for the columns that come from those among the fields.
 */
public final class JsonDecoder {
  private final @Nullable DirectDecoder direct;
  private final GeneralDecoder general;
  private final int timeColumn;

  public JsonDecoder(Input input, List<Integer> usedColumns) {
    this(RecordLayout.of(input, usedColumns));
  }

  /** Reads every column of records that have no timestamp, with times in the default format. */
  public JsonDecoder(Schema schema) {
    this(RecordLayout.of(schema));
  }

  public JsonDecoder(RecordLayout layout) {
    direct = layout.hasJsonPaths() ? null : new DirectDecoder(layout);
    general = new GeneralDecoder(layout);
    timeColumn = layout.timeColumn();
  }

  /**
   * The row, with its time set if the stream has a TIMESTAMP COLUMN.
   *
   * @throws UnreadableException if the record is not one JSON object whose values fit the columns
   */
  public Row decode(byte[] record) {
    Row row = direct == null ? null : direct.decode(record);
    if (row == null) {
      row = general.decode(record);
    }
    if (timeColumn >= 0) {
      row.setTime(row.getLong(timeColumn));
    }
    return row;
  }
}
