package dev.millrace.connectors.json;

import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;

/** Writes rows of one schema as JSON, in UTF-8. */
public final class JsonEncoder {
  private final JsonBuffer buffer = new JsonBuffer();
  private final Type[] types;

  /** For each column, all that stands between the value before it and its own. */
  private final byte[][] labels;

  public JsonEncoder(Schema schema) {
    types = schema.types().toArray(Type[]::new);
    labels = new byte[types.length][];
    for (int column = 0; column < types.length; column++) {
      if (column > 0) {
        buffer.append(',');
      }
      buffer.appendString(schema.column(column).name());
      buffer.append(':');
      labels[column] = buffer.take();
    }
  }

  /** One object with every column: the value of a record. */
  public byte[] encode(Row row) {
    buffer.append('{');
    for (int column = 0; column < types.length; column++) {
      buffer.append(labels[column]);
      buffer.appendValue(row, column, types[column]);
    }
    buffer.append('}');
    return buffer.take();
  }

  /** The same values as an array, without their names. */
  public byte[] encodeValues(Row row) {
    buffer.append('[');
    for (int column = 0; column < types.length; column++) {
      if (column > 0) {
        buffer.append(',');
      }
      buffer.appendValue(row, column, types[column]);
    }
    buffer.append(']');
    return buffer.take();
  }
}
