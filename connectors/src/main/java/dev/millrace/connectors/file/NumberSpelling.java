package dev.millrace.connectors.file;

import dev.millrace.connectors.csv.Cells;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: with either decimal mark, in groups, and with any minus. */
final class NumberSpelling {
  private static final int LONGEST = 400;

  /** Up to this many digits make an integer that a double holds exactly. */
  private static final int EXACT_DIGITS = 15;

  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> power * 10).limit(EXACT_DIGITS + 1).toArray();
  private static final Pattern WITH_POINT = pattern("\\.", ",");
  private static final Pattern WITH_COMMA = pattern(",", "\\.");

  private NumberSpelling() {}

  /** Groups are of three digits, or as in India of two before the last. */
  private static Pattern pattern(String mark, String group) {
    return Pattern.compile(
        ("([-+]?)(\\d*|[1-9]\\d{0,2}([%2$s '])\\d{3}(?:\\3\\d{3})*|[1-9]\\d?(?:%2$s\\d\\d)+%2$s\\d{3})"
                + "(?:%1$s(\\d*))?([eE][-+]?\\d+)?")
            .formatted(mark, group));
  }

  /** Reads short runs of digits, which most cells are, without making a string. */
  static boolean readPlain(Cells cells, int cell, char mark, Type type, Row row, int column) {
    byte[] bytes = cells.bytes();
    int at = cells.start(cell);
    int end = cells.end(cell);
    boolean negative = at < end && bytes[at] == '-';
    long value = 0;
    int digits = 0;
    int whole = -1;
    for (at += negative ? 1 : 0; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if (bytes[at] == mark && mark != 0 && whole < 0 && type == Type.FLOAT) {
        whole = digits;
      } else {
        return false;
      }
    }
    if (digits == 0 || digits > EXACT_DIGITS || (type == Type.INTEGER && value != (int) value)) {
      return false;
    }
    if (type == Type.FLOAT) {
      // Both operands are exact, so the one rounding of the division is the right one.
      double real = value / POWERS_OF_TEN[whole < 0 ? 0 : digits - whole];
      row.setDouble(column, negative ? -real : real);
    } else {
      row.setLong(column, negative ? -value : value);
    }
    return true;
  }

  /** The number as a program would write it, or null if the text is none with that mark. */
  static @Nullable String plain(String text, boolean decimalPoint) {
    if (text.length() > LONGEST) {
      return null;
    }
    if (decimalPoint && isBareDecimal(text)) {
      return text;
    }
    Matcher parts = (decimalPoint ? WITH_POINT : WITH_COMMA).matcher(inAscii(text));
    if (!parts.matches()) {
      return null;
    }
    StringBuilder plain = new StringBuilder(parts.group(1));
    parts.group(2).chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
    if (parts.group(4) != null && !parts.group(4).isEmpty()) {
      plain.append('.').append(parts.group(4));
    }
    if (plain.length() == parts.group(1).length()) {
      return null;
    }
    return plain.append(parts.group(5) == null ? "" : parts.group(5)).toString();
  }

  /** Whether it is two different numbers, as 1,234 is. */
  static boolean ambiguous(String text) {
    String withPoint = plain(text, true);
    String withComma = plain(text, false);
    return withPoint != null && withComma != null && !withPoint.equals(withComma);
  }

  /** Digits, a point and digits: the patterns would only be slower. */
  private static boolean isBareDecimal(String text) {
    int point = text.indexOf('.');
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return point > 0 && point < text.length() - 1;
  }

  private static String inAscii(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      chars[i] =
          switch (c) {
            case '\u2212', '\u2013' -> '-';
            case '\u00A0', '\u202F', '\u2009' -> ' ';
            case '\u2019' -> '\'';
            default -> c > '\uFF00' && c < '\uFF5F' ? (char) (c - '\uFF00' + ' ') : c;
          };
    }
    String ascii = new String(chars);
    if (ascii.startsWith("(") && ascii.endsWith(")")) {
      return "-" + ascii.substring(1, ascii.length() - 1);
    }
    return ascii.endsWith("-") ? "-" + ascii.substring(0, ascii.length() - 1) : ascii;
  }
}
