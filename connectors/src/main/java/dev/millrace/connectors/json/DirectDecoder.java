package dev.millrace.connectors.json;

import static dev.millrace.connectors.json.JsonCursor.UNUSUAL;
import static dev.millrace.connectors.json.JsonCursor.at;
import static dev.millrace.connectors.json.JsonCursor.isDigit;
import static dev.millrace.connectors.json.JsonCursor.skipSpace;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.FieldText;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.field.ValueReader;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads well-formed records straight from their bytes. It expects each field to be followed by the
 * one that followed it last time, so names are compared and not looked up. It never explains a
 * fault: it gives up, and {@link GeneralDecoder} decides.
 */
final class DirectDecoder {
  private static final int MOST_FIELDS = 2048;
  private static final int LONGEST_NAME = 256;
  private static final int LONGEST_NUMBER = 64;

  /** Up to this many digits make an integer that a double holds exactly. */
  private static final int EXACT_DIGITS = 15;

  /** A field as it has been spelled in records, from the comma before it to its colon. */
  private static final class Field {
    final Literal spelling;
    final int column;
    final Type type;
    final boolean filled;
    @Nullable Field next;

    Field(Literal spelling, int column, Type type, boolean filled) {
      this.spelling = spelling;
      this.column = column;
      this.type = type;
      this.filled = filled;
    }
  }

  private final RecordLayout layout;
  private final int width;
  private final int timeColumn;
  private final ValueReader values;
  private final boolean readsIsoTimes;
  private final long microsPerUnit;
  private final long greatestTimeInUnits;
  private final StringCache strings = new StringCache();
  private final IsoTimeReader isoTimes = new IsoTimeReader();
  private final Map<String, Field> fields = new HashMap<>();
  private final Field beforeFirst = new Field(Literal.NULL, -1, Type.STRING, false);

  /** Takes the values of columns that are only checked. */
  private final Row discarded;

  /** For each column, the last record that had a field for it. */
  private final long[] lastRecord;

  private long records;

  DirectDecoder(RecordLayout layout) {
    this.layout = layout;
    width = layout.schema().size();
    timeColumn = layout.timeColumn();
    values = new ValueReader(layout);
    readsIsoTimes = values.readsIsoTimes();
    microsPerUnit = values.microsPerUnit();
    greatestTimeInUnits = Long.MAX_VALUE / Math.max(1, microsPerUnit);
    discarded = new Row(width);
    lastRecord = new long[width];
  }

  /** The row, or null if the record is unusual. */
  @Nullable Row decode(byte[] json) {
    long record = ++records;
    Row row = new Row(width);
    Field field = beforeFirst;
    int i = 0;
    do {
      Field next = field.next;
      int value = next == null ? UNUSUAL : next.spelling.skip(json, i);
      if (next == null || value == UNUSUAL) {
        if (field != beforeFirst && at(json, skipSpace(json, i)) == '}') {
          i = skipSpace(json, i);
          break;
        }
        next = learn(json, i, field);
        if (next == null) {
          return null;
        }
        value = next.spelling.skip(json, i);
      }
      field = next;
      value = skipSpace(json, value);
      if (field.column < 0) {
        i = JsonCursor.skipValue(json, value);
      } else if (lastRecord[field.column] == record) {
        return null;
      } else {
        lastRecord[field.column] = record;
        i = read(json, value, field, field.filled ? row : discarded);
      }
      if (i == UNUSUAL) {
        return null;
      }
    } while (at(json, i) != '}');
    boolean whole = skipSpace(json, i + 1) == json.length;
    return whole && (timeColumn < 0 || !row.isNull(timeColumn)) ? row : null;
  }

  /** Finds the field that starts at the index, and expects it after {@code previous} from now. */
  private @Nullable Field learn(byte[] json, int index, Field previous) {
    int opener = skipSpace(json, index);
    if (at(json, opener) != (previous == beforeFirst ? '{' : ',')) {
      return null;
    }
    int quote = skipSpace(json, opener + 1);
    int end = JsonCursor.skipName(json, quote);
    if (end == UNUSUAL || end - index > LONGEST_NAME) {
      return null;
    }
    if (fields.size() == MOST_FIELDS) {
      fields.values().forEach(known -> known.next = null);
      fields.clear();
    }
    String spelling = new String(json, index, end - index, UTF_8);
    Field field = fields.get(spelling);
    if (field == null) {
      int nameEnd = JsonCursor.skipRestOfString(json, quote + 1) - 1;
      int column = layout.schema().indexOf(JsonCursor.unescape(json, quote + 1, nameEnd));
      field =
          new Field(
              new Literal(Arrays.copyOfRange(json, index, end)),
              column,
              column < 0 ? Type.STRING : layout.schema().column(column).type(),
              layout.fills(column));
      fields.put(spelling, field);
    }
    previous.next = field;
    return field;
  }

  private int read(byte[] json, int start, Field field, Row row) {
    int first = at(json, start);
    if (first == 'n') {
      return Literal.NULL.skip(json, start);
    }
    int column = field.column;
    int end =
        switch (field.type) {
          case STRING -> first == '"' ? readString(json, start + 1, field, row) : UNUSUAL;
          case INTEGER -> readWhole(json, start, Integer.MAX_VALUE, 1, row, column);
          case LONG -> readWhole(json, start, Long.MAX_VALUE, 1, row, column);
          case FLOAT -> readFloat(json, start, row, column);
          case BOOLEAN -> readBoolean(json, start, row, column);
          case TIMESTAMP -> readTimestamp(json, start, row, column);
          case INTERVAL, BLOB -> UNUSUAL;
        };
    return end != UNUSUAL ? end : convert(json, start, row, column);
  }

  private int readString(byte[] json, int start, Field field, Row row) {
    int plainEnd = JsonCursor.skipPlainText(json, start);
    if (at(json, plainEnd) == '"') {
      if (field.filled) {
        row.setObject(field.column, strings.get(json, start, plainEnd));
      }
      return plainEnd + 1;
    }
    int end = JsonCursor.skipRestOfString(json, plainEnd);
    if (end != UNUSUAL && field.filled) {
      row.setObject(field.column, JsonCursor.unescape(json, start, end - 1));
    }
    return end;
  }

  private static int readBoolean(byte[] json, int start, Row row, int column) {
    boolean value = at(json, start) == 't';
    row.setBoolean(column, value);
    return (value ? Literal.TRUE : Literal.FALSE).skip(json, start);
  }

  private int readTimestamp(byte[] json, int start, Row row, int column) {
    if (at(json, start) == '"') {
      return readsIsoTimes ? isoTimes.read(json, start + 1, row, column) : UNUSUAL;
    }
    return microsPerUnit == 0
        ? UNUSUAL
        : readWhole(json, start, greatestTimeInUnits, microsPerUnit, row, column);
  }

  /** Reads an integer of at most that magnitude, and multiplies it by the scale. */
  private static int readWhole(
      byte[] json, int start, long greatest, long scale, Row row, int column) {
    boolean negative = at(json, start) == '-';
    int firstDigit = negative ? start + 1 : start;
    long value = 0;
    int i = firstDigit;
    for (; i < json.length && isDigit(json[i]); i++) {
      value = value * 10 + (json[i] - '0');
    }
    int digits = i - firstDigit;
    if (digits == 0
        || digits > PowersOfTen.GREATEST_EXPONENT
        || value > greatest
        || (digits > 1 && json[firstDigit] == '0')
        || continuesNumber(at(json, i))) {
      return UNUSUAL;
    }
    row.setLong(column, (negative ? -value : value) * scale);
    return i;
  }

  private static int readFloat(byte[] json, int start, Row row, int column) {
    boolean negative = at(json, start) == '-';
    int firstDigit = negative ? start + 1 : start;
    long mantissa = 0;
    int i = firstDigit;
    for (; i < json.length && isDigit(json[i]); i++) {
      mantissa = mantissa * 10 + (json[i] - '0');
    }
    int wholeDigits = i - firstDigit;
    if (wholeDigits == 0 || (wholeDigits > 1 && json[firstDigit] == '0')) {
      return UNUSUAL;
    }
    int decimals = 0;
    if (at(json, i) == '.' && isDigit(at(json, i + 1))) {
      for (i++; i < json.length && isDigit(json[i]); i++, decimals++) {
        mantissa = mantissa * 10 + (json[i] - '0');
      }
    }
    if (wholeDigits + decimals > EXACT_DIGITS || continuesNumber(at(json, i))) {
      return readLongFloat(json, start, row, column);
    }
    // Both operands are exact, so the one rounding of the division is the right one.
    double value = mantissa / (double) PowersOfTen.asLong(decimals);
    row.setDouble(column, negative ? -value : value);
    return i;
  }

  private static int readLongFloat(byte[] json, int start, Row row, int column) {
    int end = JsonCursor.skipNumber(json, start);
    if (end == UNUSUAL || end - start > LONGEST_NUMBER) {
      return UNUSUAL;
    }
    double value = JsonCursor.toDouble(json, start, end);
    row.setDouble(column, value);
    return Double.isFinite(value) ? end : UNUSUAL;
  }

  private static boolean continuesNumber(int character) {
    return character == '.' || character == 'e' || character == 'E';
  }

  /** Reads a value that has no short cut, so that it alone is slow and not its whole record. */
  private int convert(byte[] json, int start, Row row, int column) {
    int end = JsonCursor.skipValue(json, start);
    if (end == UNUSUAL) {
      return UNUSUAL;
    }
    FieldText value =
        json[start] == '"'
            ? new FieldText(true, JsonCursor.unescape(json, start + 1, end - 1))
            : new FieldText(false, new String(json, start, end - start, UTF_8));
    try {
      values.read(value, row, column);
      return end;
    } catch (UnreadableException e) {
      // A later field may yet replace this one, or the JSON may be broken further on.
      return UNUSUAL;
    }
  }
}
