package dev.millrace.state.bytes;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes chosen columns of a row: for every eight, a byte that says which are present, then those.
 * The row's timestamp is the caller's to write.
 */
public final class RowCodec {
  private final int width;
  private final int[] columns;
  private final Type[] types;

  public RowCodec(List<Type> rowTypes) {
    this(rowTypes, IntStream.range(0, rowTypes.size()).boxed().toList());
  }

  /** Columns that are not chosen are read back as NULL. */
  public RowCodec(List<Type> rowTypes, List<Integer> chosen) {
    width = rowTypes.size();
    columns = chosen.stream().mapToInt(Integer::intValue).toArray();
    types = chosen.stream().map(rowTypes::get).toArray(Type[]::new);
  }

  public void write(Row row, ByteWriter out) {
    int presence = 0;
    for (int i = 0; i < columns.length; i++) {
      if ((i & 7) == 0) {
        presence = out.size();
        out.writeByte(0);
      }
      if (!row.isNull(columns[i])) {
        out.array()[presence] |= (byte) (1 << (i & 7));
        writeValue(row, columns[i], types[i], out);
      }
    }
  }

  public Row read(ByteReader in) {
    Row row = new Row(width);
    read(in, row);
    return row;
  }

  /** Sets the chosen columns of a row that the caller uses again. */
  public void read(ByteReader in, Row row) {
    int presence = 0;
    for (int i = 0; i < columns.length; i++) {
      if ((i & 7) == 0) {
        presence = in.readByte();
      }
      if ((presence & (1 << (i & 7))) != 0) {
        readValue(in, types[i], row, columns[i]);
      } else {
        row.setNull(columns[i]);
      }
    }
  }

  /** Writes one value that is not NULL. */
  public static void writeValue(Row row, int column, Type type, ByteWriter out) {
    switch (type) {
      case BOOLEAN, INTEGER, LONG, TIMESTAMP, INTERVAL -> out.writeSigned(row.getLong(column));
      case FLOAT -> out.writeLong(row.getLong(column));
      case STRING -> out.writeString(row.getString(column));
      case BLOB -> out.writeBytes(row.getBlob(column));
    }
  }

  public static void readValue(ByteReader in, Type type, Row row, int column) {
    switch (type) {
      case BOOLEAN, INTEGER, LONG, TIMESTAMP, INTERVAL -> row.setLong(column, in.readSigned());
      case FLOAT -> row.setLong(column, in.readLong());
      case STRING -> row.setObject(column, in.readString());
      case BLOB -> row.setObject(column, in.readBytes());
    }
  }
}
