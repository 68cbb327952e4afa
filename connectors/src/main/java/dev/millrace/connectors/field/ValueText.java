package dev.millrace.connectors.field;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.Timestamps;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Values as formats without types write them: as JSON does, without the quotes. */
public final class ValueText {
  private ValueText() {}

  /** Null for NULL. */
  public static @Nullable String of(Row row, int column, Type type) {
    if (row.isNull(column)) {
      return null;
    }
    return switch (type) {
      case BOOLEAN -> Boolean.toString(row.getBoolean(column));
      case INTEGER, LONG -> Long.toString(row.getLong(column));
      case FLOAT -> NumberOutput.toString(row.getDouble(column), true);
      case STRING -> row.getString(column);
      case TIMESTAMP -> Timestamps.format(row.getLong(column));
      case INTERVAL -> Intervals.format(row.getLong(column));
      case BLOB -> Base64.getEncoder().encodeToString(row.getBlob(column));
    };
  }
}
