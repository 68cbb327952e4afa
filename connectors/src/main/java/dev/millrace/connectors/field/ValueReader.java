package dev.millrace.connectors.field;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.model.Column;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.MalformedTextException;
import dev.millrace.model.text.Numbers;
import dev.millrace.model.text.TimestampFormat;
import dev.millrace.model.text.Unit;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Converts the value of a field, in any format, to the type of its column. */
public final class ValueReader {
  private final RecordLayout layout;
  private final TimestampFormat format;

  /** What a number in a TIMESTAMP column counts; null if the format is a pattern. */
  private final @Nullable Unit unit;

  public ValueReader(RecordLayout layout) {
    this.layout = layout;
    String declared = layout.timeFormat();
    format = declared == null ? TimestampFormat.DEFAULT : TimestampFormat.of(declared);
    unit = declared == null ? Unit.MILLISECOND : Unit.find(declared);
  }

  /** Whether an ISO 8601 string always means what it says. */
  public boolean readsIsoTimes() {
    return unit != null;
  }

  /** What a number in a TIMESTAMP column counts, or 0 if that is not whole microseconds. */
  public long microsPerUnit() {
    return unit == null ? 0 : unit.toMicros(1);
  }

  /** Throws {@link UnreadableException} if the value, which is not null, does not fit. */
  public void read(FieldText value, Row row, int column) {
    Column declared = layout.schema().column(column);
    String text = value.text();
    try {
      switch (declared.type()) {
        case BOOLEAN -> row.setBoolean(column, toBoolean(text));
        case INTEGER -> row.setLong(column, toInteger(text));
        case LONG -> row.setLong(column, Numbers.parseLong(text));
        case FLOAT -> row.setDouble(column, Numbers.parseDouble(text));
        case STRING -> row.setObject(column, toText(text));
        case TIMESTAMP -> row.setLong(column, toTimestamp(text, column));
        case INTERVAL -> row.setLong(column, Intervals.parse(text));
        case BLOB -> row.setObject(column, toBlob(value));
      }
    } catch (IllegalArgumentException e) {
      throw new UnreadableException(
          "column %s (%s) cannot hold %s: it takes %s"
              .formatted(declared.name(), declared.type(), value.excerpt(), expectation(declared)));
    }
  }

  /**
   * Makes a row of the values that were found for its columns, without setting its time.
   *
   * @param found for each column null if it is missing, or a {@link FieldText}, String, Boolean,
   *     Long, Double, byte[], Instant or Duration
   */
  public Row row(@Nullable Object[] found) {
    Row row = new Row(found.length);
    for (int column = 0; column < found.length; column++) {
      Object value = found[column];
      if (value != null && !FieldText.NULL.equals(value)) {
        readAny(value, row, column);
      } else if (column == layout.timeColumn()) {
        throw noTime(value == null ? "missing" : "null");
      }
      if (!layout.fills(column)) {
        row.setNull(column);
      }
    }
    return row;
  }

  /** The fault of a TIMESTAMP COLUMN that is missing, null or empty. */
  public UnreadableException noTime(String what) {
    return new UnreadableException(
        "column %s is %s, but it is the TIMESTAMP COLUMN and needs a time"
            .formatted(layout.schema().column(layout.timeColumn()).name(), what));
  }

  /** A value of another type than its column's is read as its text would be. */
  private void readAny(Object value, Row row, int column) {
    Type type = layout.schema().column(column).type();
    if (value instanceof Long whole
        && (type == Type.LONG || (type == Type.INTEGER && whole == whole.intValue()))) {
      row.setLong(column, whole);
    } else if (value instanceof Double real && type == Type.FLOAT && Double.isFinite(real)) {
      row.setDouble(column, real);
    } else if (value instanceof byte[] && type == Type.BLOB) {
      row.setObject(column, value);
    } else if (value instanceof Instant time && type == Type.TIMESTAMP && fitsMicros(time)) {
      row.setLong(column, Micros.of(time));
    } else {
      read(textOf(value), row, column);
    }
  }

  private static boolean fitsMicros(Instant time) {
    return Math.abs(time.getEpochSecond()) < Long.MAX_VALUE / Micros.PER_SECOND;
  }

  private static FieldText textOf(Object value) {
    if (value instanceof FieldText text) {
      return text;
    }
    if (value instanceof byte[] bytes) {
      return new FieldText(true, Base64.getEncoder().encodeToString(bytes));
    }
    boolean quoted =
        value instanceof String || value instanceof Instant || value instanceof Duration;
    return new FieldText(quoted, value.toString());
  }

  private String expectation(Column column) {
    return switch (column.type()) {
      case BOOLEAN -> "true or false";
      case INTEGER -> "a whole number from -2147483648 to 2147483647";
      case LONG -> "a whole number of at most 64 bits";
      case FLOAT -> "a finite number";
      case STRING -> "Unicode text, with no half of a surrogate pair alone";
      case TIMESTAMP ->
          layout.timeFormat() == null
              ? "an ISO 8601 time or milliseconds since 1970, unless TIMESTAMP FORMAT is set"
              : "a time in the TIMESTAMP FORMAT '" + layout.timeFormat() + "'";
      case INTERVAL -> "an ISO 8601 duration such as \"PT1.5S\"";
      case BLOB -> "a string in base64";
    };
  }

  /** A stream has one format, so its other TIMESTAMP columns may keep to the default. */
  private long toTimestamp(String text, int column) {
    try {
      return format.parse(text);
    } catch (MalformedTextException e) {
      if (unit != null || column == layout.timeColumn()) {
        throw e;
      }
      return TimestampFormat.DEFAULT.parse(text);
    }
  }

  private static boolean toBoolean(String text) {
    require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
    return Boolean.parseBoolean(text);
  }

  private static long toInteger(String text) {
    long value = Numbers.parseLong(text);
    require(value == (int) value);
    return value;
  }

  private static String toText(String text) {
    require(text.codePoints().noneMatch(FieldText::isLoneSurrogate));
    return text;
  }

  private static byte[] toBlob(FieldText value) {
    require(value.quoted());
    return Base64.getDecoder().decode(value.text());
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException();
    }
  }
}
