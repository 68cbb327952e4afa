package dev.millrace.state.bytes;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Keys as bytes. Compared unsigned, keys of the same types sort as their values do, NULL first and
 * strings by code point; none is a prefix of another; and equal values give equal bytes, INTEGER
 * and LONG alike. So one form serves hash maps, the store, positions and the choice of a task.
 */
public final class KeyCodec {
  private static final int NULL = 0;
  private static final int PRESENT = 1;

  /** Ends a run of bytes. Inside one, a 0 or 1 is written as ESCAPE and then that byte plus 1. */
  private static final int END = 0;

  private static final int ESCAPE = 1;

  private KeyCodec() {}

  public static void write(Row row, int column, Type type, ByteWriter out) {
    if (row.isNull(column)) {
      writeNull(out);
      return;
    }
    switch (type) {
      case BOOLEAN, INTEGER, LONG, TIMESTAMP, INTERVAL -> writeLong(row.getLong(column), out);
      case FLOAT -> writeDouble(row.getDouble(column), out);
      case STRING -> writeString(row.getString(column), out);
      case BLOB -> writeBlob(row.getBlob(column), out);
    }
  }

  public static void writeNull(ByteWriter out) {
    out.writeByte(NULL);
  }

  public static void writeLong(long value, ByteWriter out) {
    out.writeByte(PRESENT);
    out.writeSortableLong(value);
  }

  public static void writeDouble(double value, ByteWriter out) {
    // Adding zero turns -0.0 into 0.0, which it equals.
    writeLong(flipNegative(Double.doubleToLongBits(value + 0.0)), out);
  }

  public static void writeString(String value, ByteWriter out) {
    out.writeByte(PRESENT);
    if (out.writeAscii(value, ESCAPE + 1)) {
      out.writeByte(END);
    } else {
      byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
      writeTerminated(utf8, utf8.length, out);
    }
  }

  public static void writeBlob(byte[] value, ByteWriter out) {
    out.writeByte(PRESENT);
    writeTerminated(value, value.length, out);
  }

  /** Writes bytes so that they keep their order and what follows them cannot disturb it. */
  public static void writeTerminated(byte[] bytes, int length, ByteWriter out) {
    for (int i = 0; i < length; i++) {
      if (bytes[i] == END || bytes[i] == ESCAPE) {
        out.writeByte(ESCAPE);
        out.writeByte(bytes[i] + 1);
      } else {
        out.writeByte(bytes[i]);
      }
    }
    out.writeByte(END);
  }

  /** The values of a key of these types. */
  public static Row read(ByteReader in, List<Type> types) {
    Row row = new Row(types.size());
    for (int i = 0; i < types.size(); i++) {
      if (in.readByte() == NULL) {
        continue;
      }
      switch (types.get(i)) {
        case BOOLEAN, INTEGER, LONG, TIMESTAMP, INTERVAL -> row.setLong(i, in.readSortableLong());
        case FLOAT -> row.setLong(i, flipNegative(in.readSortableLong()));
        case STRING -> row.setObject(i, new String(readTerminated(in), StandardCharsets.UTF_8));
        case BLOB -> row.setObject(i, readTerminated(in));
      }
    }
    return row;
  }

  public static byte[] readTerminated(ByteReader in) {
    ByteWriter plain = new ByteWriter(24);
    for (int next = in.readByte(); next != END; next = in.readByte()) {
      plain.writeByte(next == ESCAPE ? in.readByte() - 1 : next);
    }
    return plain.toBytes();
  }

  /** A well-mixed hash. It picks the task that owns a key, so it is part of the stored format. */
  public static int hash(byte[] key, int length) {
    long hash = 0xCBF29CE484222325L;
    for (int i = 0; i < length; i++) {
      hash = (hash ^ (key[i] & 0xFF)) * 0x100000001B3L;
    }
    hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
    return (int) (hash >>> 32);
  }

  /** Which of the tasks of a stage owns a key. */
  public static int taskOf(ByteWriter key, int tasks) {
    return (int) ((Integer.toUnsignedLong(hash(key.array(), key.size())) * tasks) >>> 32);
  }

  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }
}
