package dev.millrace.model.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Numbers as text: ASCII decimals with an optional sign, fraction and exponent. */
public final class Numbers {
  /** More than any FLOAT needs, and few enough to be read quickly. */
  private static final int LONGEST = 1_200;

  private static final int LONG_DIGITS = 19;

  private Numbers() {}

  /** A whole number, however it is spelled: {@code 12}, {@code 12.0}, {@code 1.2e1}. */
  public static long parseLong(String text) {
    return toLong(text, RoundingMode.UNNECESSARY);
  }

  /** Any number that fits a LONG once its fraction is dropped. */
  public static long parseTruncated(String text) {
    return toLong(text, RoundingMode.DOWN);
  }

  /** A finite number. */
  public static double parseDouble(String text) {
    String digits = text.strip();
    try {
      double value = isDecimal(digits) ? Double.parseDouble(digits) : Double.NaN;
      if (Double.isFinite(value)) {
        return value;
      }
    } catch (NumberFormatException e) {
      throw notFloat(text);
    }
    throw notFloat(text);
  }

  static @Nullable BigDecimal decimalOrNull(String text) {
    String digits = text.strip();
    try {
      return isDecimal(digits) ? new BigDecimal(digits) : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Throws ArithmeticException if the result does not fit. */
  static long round(BigDecimal value, RoundingMode rounding) {
    // Rounding 1e999999999 or 1e-999999999 would first write out all its digits.
    long wholeDigits = (long) value.precision() - value.scale();
    if (wholeDigits > LONG_DIGITS && value.signum() != 0) {
      throw new ArithmeticException("long overflow");
    }
    boolean tiny = wholeDigits < 0 || value.signum() == 0;
    return (tiny ? BigDecimal.valueOf(value.signum(), 2) : value)
        .setScale(0, rounding)
        .longValueExact();
  }

  private static long toLong(String text, RoundingMode rounding) {
    BigDecimal value = decimalOrNull(text);
    if (value == null) {
      throw notLong(text);
    }
    try {
      return round(value, rounding);
    } catch (ArithmeticException e) {
      throw notLong(text);
    }
  }

  /**
   * Keeps out what Java's parsers would take besides: NaN, hexadecimal, suffixes, other scripts.
   */
  private static boolean isDecimal(String text) {
    if (text.isEmpty() || text.length() > LONGEST) {
      return false;
    }
    char previous = 'e';
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean sign = (c == '-' || c == '+') && (previous == 'e' || previous == 'E');
      if (!sign && (c < '0' || c > '9') && c != '.' && c != 'e' && c != 'E') {
        return false;
      }
      previous = c;
    }
    return true;
  }

  private static MalformedTextException notLong(String text) {
    return new MalformedTextException(
        text, "a whole number of at most 64 bits", "write digits, such as 42");
  }

  private static MalformedTextException notFloat(String text) {
    return new MalformedTextException(text, "a FLOAT", "write a number such as 1.5 or 5.4e3");
  }
}
