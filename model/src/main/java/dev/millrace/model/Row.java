package dev.millrace.model;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Column values and a timestamp, without boxing. A row does not know its types: its reader does.
 *
 * <p>A new row is all NULL. Whoever makes a row fills it; once it is handed on, nobody changes it,
 * so readers may keep it without a copy. The typed getters must not be called on a NULL.
 */
public final class Row {
  /** Stands in {@link #objects} for a value that is held in {@link #bits}. */
  private static final Object IN_BITS = new Object();

  private final long[] bits;
  private final @Nullable Object[] objects;
  private long time;

  public Row(int width) {
    this(new long[width], new Object[width]);
  }

  private Row(long[] bits, @Nullable Object[] objects) {
    this.bits = bits;
    this.objects = objects;
  }

  public int width() {
    return bits.length;
  }

  /** Microseconds since 1970. */
  public long time() {
    return time;
  }

  public void setTime(long time) {
    this.time = time;
  }

  /** The same values under another timestamp. */
  public Row at(long otherTime) {
    Row stamped = new Row(bits, objects);
    stamped.time = otherTime;
    return stamped;
  }

  /** A row with these values that later changes to this one do not reach. */
  public Row copy() {
    Row copy = new Row(bits.clone(), objects.clone());
    copy.time = time;
    return copy;
  }

  public boolean isNull(int column) {
    return objects[column] == null;
  }

  /** An INTEGER, LONG, TIMESTAMP or INTERVAL; also a BOOLEAN as 0 or 1, and a FLOAT's bits. */
  public long getLong(int column) {
    return bits[column];
  }

  public double getDouble(int column) {
    return Double.longBitsToDouble(bits[column]);
  }

  public boolean getBoolean(int column) {
    return bits[column] != 0;
  }

  public String getString(int column) {
    return (String) Objects.requireNonNull(objects[column]);
  }

  public byte[] getBlob(int column) {
    return (byte[]) Objects.requireNonNull(objects[column]);
  }

  /** A STRING or BLOB, or null. */
  public @Nullable Object getObject(int column) {
    return objects[column];
  }

  public void setNull(int column) {
    setObject(column, null);
  }

  public void setLong(int column, long value) {
    bits[column] = value;
    objects[column] = IN_BITS;
  }

  public void setDouble(int column, double value) {
    setLong(column, Double.doubleToRawLongBits(value));
  }

  public void setBoolean(int column, boolean value) {
    setLong(column, value ? 1 : 0);
  }

  /** Sets a STRING or BLOB, or NULL. */
  public void setObject(int column, @Nullable Object value) {
    bits[column] = 0;
    objects[column] = value;
  }

  /** Copies a value of any type, or a NULL. */
  public void copy(int column, Row from, int fromColumn) {
    bits[column] = from.bits[fromColumn];
    objects[column] = from.objects[fromColumn];
  }

  /**
   * A value as a Boolean, Long (also for INTEGER, TIMESTAMP and INTERVAL), Double, String or
   * byte[]. A number may cost an allocation.
   */
  public @Nullable Object boxed(int column, Type type) {
    if (isNull(column)) {
      return null;
    }
    return switch (type) {
      case BOOLEAN -> getBoolean(column);
      case INTEGER, LONG, TIMESTAMP, INTERVAL -> getLong(column);
      case FLOAT -> getDouble(column);
      case STRING, BLOB -> objects[column];
    };
  }

  /** The reverse of {@link #boxed}. Any {@link Number} is taken for a numeric type. */
  public void setBoxed(int column, Type type, @Nullable Object value) {
    if (value == null) {
      setNull(column);
      return;
    }
    switch (type) {
      case BOOLEAN -> setBoolean(column, (Boolean) value);
      case INTEGER, LONG, TIMESTAMP, INTERVAL -> setLong(column, ((Number) value).longValue());
      case FLOAT -> setDouble(column, ((Number) value).doubleValue());
      case STRING, BLOB -> setObject(column, value);
    }
  }

  /** Whether all values are the same, bit for bit. The timestamps may differ. */
  public boolean sameValues(Row other) {
    return Arrays.equals(bits, other.bits) && Arrays.deepEquals(objects, other.objects);
  }

  /** About how much heap this row keeps alive. */
  public int heapBytes() {
    int total = 56 + 12 * bits.length;
    for (Object value : objects) {
      if (value instanceof String text) {
        total += 40 + text.length();
      } else if (value instanceof byte[] blob) {
        total += 16 + blob.length;
      }
    }
    return total;
  }
}
