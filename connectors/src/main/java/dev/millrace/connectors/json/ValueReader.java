package dev.millrace.connectors.json;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.model.Column;
import dev.millrace.model.Row;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.MalformedTextException;
import dev.millrace.model.text.Numbers;
import dev.millrace.model.text.TimestampFormat;
import dev.millrace.model.text.Unit;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Converts a JSON value to the type of its column. */
final class ValueReader {
  private final RecordLayout layout;
  private final TimestampFormat format;

  /** What a number in a TIMESTAMP column counts; null if the format is a pattern. */
  private final @Nullable Unit unit;

  ValueReader(RecordLayout layout) {
    this.layout = layout;
    String declared = layout.timeFormat();
    format = declared == null ? TimestampFormat.DEFAULT : TimestampFormat.of(declared);
    unit = declared == null ? Unit.MILLISECOND : Unit.find(declared);
  }

  /** Whether an ISO 8601 string always means what it says. */
  boolean readsIsoTimes() {
    return unit != null;
  }

  /** What a number in a TIMESTAMP column counts, or 0 if that is not whole microseconds. */
  long microsPerUnit() {
    return unit == null ? 0 : unit.toMicros(1);
  }

  /** Throws {@link UnreadableException} if the value, which is not null, does not fit. */
  void read(JsonValue value, Row row, int column) {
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
    require(text.codePoints().noneMatch(JsonValue::isLoneSurrogate));
    return text;
  }

  private static byte[] toBlob(JsonValue value) {
    require(value.quoted());
    return Base64.getDecoder().decode(value.text());
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException();
    }
  }
}
