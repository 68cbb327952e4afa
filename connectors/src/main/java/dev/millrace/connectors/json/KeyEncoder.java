package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import java.util.List;

/**
 * Writes the key of a record: one column as text, or several as a JSON array. A NULL is the text
 * {@code null}, since records without a key would not share a partition.
 */
public final class KeyEncoder {
  private final JsonBuffer buffer = new JsonBuffer();
  private final int[] columns;
  private final Type[] types;

  public KeyEncoder(Schema schema, List<Integer> keyColumns) {
    columns = keyColumns.stream().mapToInt(Integer::intValue).toArray();
    types = keyColumns.stream().map(column -> schema.column(column).type()).toArray(Type[]::new);
  }

  public byte[] encode(Row row) {
    if (columns.length == 1) {
      return text(row, columns[0], types[0]);
    }
    buffer.append('[');
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        buffer.append(',');
      }
      buffer.appendValue(row, columns[i], types[i]);
    }
    buffer.append(']');
    return buffer.take();
  }

  private byte[] text(Row row, int column, Type type) {
    if (type == Type.STRING && !row.isNull(column)) {
      return row.getString(column).getBytes(UTF_8);
    }
    buffer.appendValue(row, column, type);
    return buffer.takeUnquoted();
  }
}
