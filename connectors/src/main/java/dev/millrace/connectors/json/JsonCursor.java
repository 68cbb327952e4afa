package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Checks and steps over JSON in a byte array. Each {@code skip} method takes the index at which
 * something starts and gives the index after it, or {@link #UNUSUAL}.
 */
final class JsonCursor {
  /** The text is malformed, or too rare to be worth reading here. */
  static final int UNUSUAL = -1;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int MAXIMUM_DEPTH = 32;
  private static final int UNICODE_ESCAPE_LENGTH = 6;
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private JsonCursor() {}

  /** The byte, or 0 past the end, which is valid nowhere in JSON. */
  static int at(byte[] json, int index) {
    return index < json.length ? json[index] : 0;
  }

  /** Eight bytes, the first in the lowest bits. Those past the end are 0. */
  static long word(byte[] json, int index) {
    int missing = index + Long.BYTES - json.length;
    if (missing <= 0) {
      return (long) WORDS.get(json, index);
    }
    if (missing >= Long.BYTES) {
      return 0;
    }
    if (json.length >= Long.BYTES) {
      return (long) WORDS.get(json, json.length - Long.BYTES) >>> (missing * Byte.SIZE);
    }
    long word = 0;
    for (int i = json.length - 1; i >= index; i--) {
      word = word << Byte.SIZE | (json[i] & 0xFF);
    }
    return word;
  }

  /** The bits of a word's first {@code bytes} bytes. */
  static long mask(int bytes) {
    return bytes >= Long.BYTES ? -1L : (1L << (Math.max(bytes, 0) * Byte.SIZE)) - 1;
  }

  static boolean isSpace(int character) {
    return character <= ' '
        && (character == ' ' || character == '\n' || character == '\r' || character == '\t');
  }

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  static int skipSpace(byte[] json, int index) {
    int i = index;
    while (isSpace(at(json, i))) {
      i++;
    }
    return i;
  }

  /** Finds the next quote, backslash, control character or byte outside ASCII. */
  static int skipPlainText(byte[] json, int index) {
    for (int i = index; ; i += Long.BYTES) {
      long word = word(json, i);
      // A subtraction sets a byte's high bit where it was below the amount. A borrow can only
      // mislead about later bytes, and only the first is used.
      long stops =
          (((word ^ ('"' * ONES)) - ONES)
                  | ((word ^ ('\\' * ONES)) - ONES)
                  | (word - ' ' * ONES)
                  | word)
              & HIGH_BITS;
      if (stops != 0) {
        return i + Long.numberOfTrailingZeros(stops) / Byte.SIZE;
      }
    }
  }

  /** From inside a string to after its closing quote. */
  static int skipRestOfString(byte[] json, int index) {
    int i = index;
    while (i != UNUSUAL) {
      i = skipPlainText(json, i);
      int next = at(json, i);
      if (next == '"') {
        return i + 1;
      }
      i = next == '\\' ? skipEscape(json, i) : skipMultibyte(json, i);
    }
    return UNUSUAL;
  }

  private static int skipEscape(byte[] json, int index) {
    if (ESCAPES.indexOf(at(json, index + 1)) >= 0) {
      return index + 2;
    }
    int unit = unicodeEscape(json, index);
    if (unit < 0 || Character.isLowSurrogate((char) unit)) {
      return UNUSUAL;
    }
    int next = index + UNICODE_ESCAPE_LENGTH;
    if (!Character.isHighSurrogate((char) unit)) {
      return next;
    }
    int low = unicodeEscape(json, next);
    return low >= 0 && Character.isLowSurrogate((char) low)
        ? next + UNICODE_ESCAPE_LENGTH
        : UNUSUAL;
  }

  /** The UTF-16 unit of the escape at the index, or a negative number. */
  private static int unicodeEscape(byte[] json, int index) {
    if (at(json, index) != '\\' || at(json, index + 1) != 'u') {
      return UNUSUAL;
    }
    int unit = 0;
    for (int i = index + 2; i < index + UNICODE_ESCAPE_LENGTH; i++) {
      unit = unit << 4 | Character.digit(at(json, i) & 0xFF, 16);
    }
    return unit;
  }

  /** One character of well-formed UTF-8: the shortest form, and not a surrogate. */
  private static int skipMultibyte(byte[] json, int index) {
    int lead = at(json, index) & 0xFF;
    if (lead < 0xC2 || lead > 0xF4) {
      return UNUSUAL;
    }
    int second = at(json, index + 1) & 0xFF;
    int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (second < least || second > most) {
      return UNUSUAL;
    }
    int end = index + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
    for (int i = index + 2; i < end; i++) {
      if ((at(json, i) & 0xC0) != 0x80) {
        return UNUSUAL;
      }
    }
    return end;
  }

  /** The content of a string that {@link #skipRestOfString} has accepted. */
  static String unescape(byte[] json, int start, int end) {
    StringBuilder text = null;
    int copied = start;
    int i = start;
    while (i < end) {
      if (json[i] != '\\') {
        i++;
        continue;
      }
      if (text == null) {
        text = new StringBuilder(end - start);
      }
      text.append(new String(json, copied, i - copied, UTF_8));
      if (json[i + 1] == 'u') {
        text.append((char) unicodeEscape(json, i));
        i += UNICODE_ESCAPE_LENGTH;
      } else {
        text.append(ESCAPED.charAt(ESCAPES.indexOf(json[i + 1])));
        i += 2;
      }
      copied = i;
    }
    String rest = new String(json, copied, end - copied, UTF_8);
    return text == null ? rest : text.append(rest).toString();
  }

  static int skipNumber(byte[] json, int index) {
    int i = at(json, index) == '-' ? index + 1 : index;
    i = at(json, i) == '0' ? i + 1 : skipDigits(json, i);
    if (i != UNUSUAL && at(json, i) == '.') {
      i = skipDigits(json, i + 1);
    }
    if (i != UNUSUAL && (at(json, i) == 'e' || at(json, i) == 'E')) {
      int sign = at(json, i + 1);
      i = skipDigits(json, sign == '+' || sign == '-' ? i + 2 : i + 1);
    }
    return i;
  }

  private static int skipDigits(byte[] json, int index) {
    int i = index;
    while (isDigit(at(json, i))) {
      i++;
    }
    return i == index ? UNUSUAL : i;
  }

  /** The value of a number that {@link #skipNumber} has accepted. */
  static double toDouble(byte[] json, int start, int end) {
    return NumberInput.parseDouble(new String(json, start, end - start, UTF_8), true);
  }

  static int skipValue(byte[] json, int index) {
    return skipValue(json, index, 0);
  }

  private static int skipValue(byte[] json, int index, int depth) {
    return switch (at(json, index)) {
      case '"' -> skipRestOfString(json, index + 1);
      case 't' -> Literal.TRUE.skip(json, index);
      case 'f' -> Literal.FALSE.skip(json, index);
      case 'n' -> Literal.NULL.skip(json, index);
      case '{' -> skipMembers(json, index, '}', depth + 1);
      case '[' -> skipMembers(json, index, ']', depth + 1);
      default -> skipNumber(json, index);
    };
  }

  private static int skipMembers(byte[] json, int index, char closer, int depth) {
    int i = skipSpace(json, index + 1);
    if (at(json, i) == closer) {
      return i + 1;
    }
    while (depth < MAXIMUM_DEPTH) {
      if (closer == '}') {
        i = skipName(json, i);
      }
      if (i != UNUSUAL) {
        i = skipValue(json, skipSpace(json, i), depth);
      }
      if (i == UNUSUAL) {
        break;
      }
      i = skipSpace(json, i);
      if (at(json, i) != ',') {
        return at(json, i) == closer ? i + 1 : UNUSUAL;
      }
      i = skipSpace(json, i + 1);
    }
    return UNUSUAL;
  }

  /** A field's name and its colon. */
  static int skipName(byte[] json, int index) {
    int i = at(json, index) == '"' ? skipRestOfString(json, index + 1) : UNUSUAL;
    if (i == UNUSUAL) {
      return UNUSUAL;
    }
    i = skipSpace(json, i);
    return at(json, i) == ':' ? i + 1 : UNUSUAL;
  }
}
