package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import dev.millrace.state.bytes.RowCodec;

/** A column of the row of inputs. */
record Argument(int column, Type type) {
  /** Appends the value in a form that sorts. */
  void writeKey(Row inputs, ByteWriter out) {
    KeyCodec.write(inputs, column, type, out);
  }

  /** Appends the value, which is not NULL, in its short form. */
  void writeValue(Row inputs, ByteWriter out) {
    RowCodec.writeValue(inputs, column, type, out);
  }

  void readValue(ByteReader in, Row target, int targetColumn) {
    RowCodec.readValue(in, type, target, targetColumn);
  }

  Exact exact(Row inputs) {
    return type == Type.FLOAT
        ? Exact.of(inputs.getDouble(column))
        : Exact.of(inputs.getLong(column));
  }
}
