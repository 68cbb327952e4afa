package dev.millrace.engine.esl;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.esl.LocalTable;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;

/** What the tables of all groups have in common, for one TABLE of a routine. */
final class TableShape {
  final List<Type> types;
  final List<LocalTable.Index> indexes;
  final RowCodec codec;
  final boolean hasText;
  private final ByteWriter buffer = new ByteWriter();

  TableShape(LocalTable table) {
    types = table.schema().types();
    indexes = table.indexes();
    codec = new RowCodec(types);
    hasText = types.stream().anyMatch(Type::isObject);
  }

  /** An empty buffer, good until the next call of any method here. */
  ByteWriter buffer() {
    buffer.clear();
    return buffer;
  }

  byte[] idKey(long id) {
    buffer().writeLong(id);
    return buffer.toBytes();
  }

  byte[] encode(Row row) {
    codec.write(row, buffer());
    return buffer.toBytes();
  }

  /** The values of an index's columns, and then the row's id. */
  byte[] indexKey(int index, Row row, long id) {
    buffer.clear();
    for (int column : indexes.get(index).columns()) {
      KeyCodec.write(row, column, types.get(column), buffer);
    }
    buffer.writeLong(id);
    return buffer.toBytes();
  }

  /** The id at the end of an {@link #indexKey}. */
  static long idIn(byte[] indexKey) {
    return new ByteReader(indexKey, indexKey.length - Long.BYTES).readLong();
  }
}
