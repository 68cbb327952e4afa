package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.text.Intervals;
import java.util.Arrays;
import java.util.Base64;

/** Writes JSON text as bytes, into a buffer that is used again for each record. */
final class JsonBuffer {
  private static final int USUAL_CAPACITY = 1 << 10;
  private static final int LARGEST_KEPT_CAPACITY = 1 << 16;
  private static final int LONGEST_NUMBER = 24;
  private static final int SHORT_TEXT = 16;
  private static final int DECIMALS = 6;
  private static final long MICROS_PER_MINUTE = 60 * Micros.PER_SECOND;
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private byte[] bytes = new byte[USUAL_CAPACITY];
  private int size;

  /** The last minute that was written, and its text up to the seconds. */
  private long minute = Long.MIN_VALUE;

  private byte[] minuteText = {};

  /** What has been written since the last call. */
  byte[] take() {
    return take(0);
  }

  /** The same, for one value: a string that needs no escapes loses its quotes. */
  byte[] takeUnquoted() {
    return take(bytes[0] == '"' ? 1 : 0);
  }

  private byte[] take(int margin) {
    byte[] written = Arrays.copyOfRange(bytes, margin, size - margin);
    size = 0;
    if (bytes.length > LARGEST_KEPT_CAPACITY) {
      bytes = new byte[USUAL_CAPACITY];
    }
    return written;
  }

  void append(char ascii) {
    reserve(1);
    bytes[size++] = (byte) ascii;
  }

  void append(byte[] text) {
    reserve(text.length);
    System.arraycopy(text, 0, bytes, size, text.length);
    size += text.length;
  }

  void appendValue(Row row, int column, Type type) {
    if (row.isNull(column)) {
      append(NULL);
      return;
    }
    switch (type) {
      case BOOLEAN -> append(row.getBoolean(column) ? TRUE : FALSE);
      case INTEGER, LONG -> appendLong(row.getLong(column));
      case FLOAT -> appendDouble(row.getDouble(column));
      case STRING -> appendString(row.getString(column));
      case TIMESTAMP -> appendTimestamp(row.getLong(column));
      case INTERVAL -> appendString(Intervals.format(row.getLong(column)));
      case BLOB -> appendQuoted(Base64.getEncoder().encode(row.getBlob(column)));
    }
  }

  void appendString(String text) {
    int length = text.length();
    if (length > SHORT_TEXT) {
      appendLongString(text);
      return;
    }
    reserve(length + 2);
    byte[] target = bytes;
    int start = size + 1;
    for (int i = 0; i < length; i++) {
      char next = text.charAt(i);
      if (next < ' ' || next > '~' || next == '"' || next == '\\') {
        appendEscaped(text);
        return;
      }
      target[start + i] = (byte) next;
    }
    target[size] = '"';
    target[start + length] = '"';
    size = start + length + 1;
  }

  /** Copies and checks eight bytes or more at a time. */
  private void appendLongString(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    if (JsonCursor.skipPlainText(utf8, 0) == utf8.length) {
      appendQuoted(utf8);
    } else {
      appendEscaped(text);
    }
  }

  /** Not {@code quoteAsUTF8}, which throws on half a surrogate pair; this writes a '?' for it. */
  private void appendEscaped(String text) {
    appendQuoted(new String(JsonStringEncoder.getInstance().quoteAsString(text)).getBytes(UTF_8));
  }

  private void appendQuoted(byte[] text) {
    append('"');
    append(text);
    append('"');
  }

  private void appendLong(long value) {
    reserve(LONGEST_NUMBER);
    size = NumberOutput.outputLong(value, bytes, size);
  }

  /** The shortest decimal that reads back as the value, laid out as Java does. */
  private void appendDouble(double value) {
    double magnitude = Math.abs(value);
    long scale = PowersOfTen.asLong(DECIMALS);
    long scaled = (long) (magnitude * scale + 0.5);
    // Decimals of up to 15 digits all have different doubles, so one that reads back is shortest.
    if (magnitude >= 1e-3 && magnitude < 1e7 && scaled / (double) scale == magnitude) {
      if (value < 0) {
        append('-');
      }
      appendLong(scaled / scale);
      append('.');
      appendDigits((int) (scaled % scale), DECIMALS);
      while (bytes[size - 1] == '0' && bytes[size - 2] != '.') {
        size--;
      }
    } else if (Double.isFinite(value)) {
      append(NumberOutput.toString(value, true).getBytes(ISO_8859_1));
    } else {
      append(NULL);
    }
  }

  /** As {@code Instant.toString()} writes it. */
  private void appendTimestamp(long micros) {
    long itsMinute = Math.floorDiv(micros, MICROS_PER_MINUTE);
    if (itsMinute != minute) {
      String text = Micros.toInstant(micros).toString();
      minuteText = text.substring(0, text.lastIndexOf(':') + 1).getBytes(ISO_8859_1);
      minute = itsMinute;
    }
    long withinMinute = Math.floorMod(micros, MICROS_PER_MINUTE);
    int fraction = (int) (withinMinute % Micros.PER_SECOND);
    append('"');
    append(minuteText);
    appendDigits((int) (withinMinute / Micros.PER_SECOND), 2);
    if (fraction != 0) {
      append('.');
      if (fraction % Micros.PER_MILLI == 0) {
        appendDigits((int) (fraction / Micros.PER_MILLI), 3);
      } else {
        appendDigits(fraction, 6);
      }
    }
    append('Z');
    append('"');
  }

  private void appendDigits(int value, int digits) {
    reserve(digits);
    int rest = value;
    for (int i = size + digits - 1; i >= size; i--) {
      bytes[i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += digits;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
    }
  }
}
