package dev.millrace.model.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Intervals as text: ISO 8601 ({@code PT1.5S}), amounts with units ({@code 1 hour 30 min}), or a
 * clock ({@code 00:10:30.5}, {@code 2 03:00}, {@code 2 days 03:00}), each with an optional sign.
 */
public final class Intervals {
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d{1,30}(?:\\.\\d{1,30})?)\\s*+([A-Za-z]++)\\s*+");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(\\d{1,18})\\s++)?(\\d{1,18}):([0-5]?\\d)(?::([0-5]?\\d(?:\\.\\d{1,30})?))?");

  private Intervals() {}

  /** Microseconds. */
  public static long parse(String text) {
    String rest = text.strip();
    boolean negative = rest.startsWith("-");
    if (negative || rest.startsWith("+")) {
      rest = rest.substring(1);
    }
    try {
      long micros = rest.startsWith("P") || rest.startsWith("p") ? iso(rest) : parts(rest);
      return negative ? Math.negateExact(micros) : micros;
    } catch (DateTimeParseException | ArithmeticException | MalformedTextException e) {
      throw malformed(text);
    }
  }

  /** ISO 8601. */
  public static String format(long micros) {
    return toDuration(micros).toString();
  }

  public static Duration toDuration(long micros) {
    return Duration.of(micros, ChronoUnit.MICROS);
  }

  /** Drops what is finer than a microsecond. Throws ArithmeticException on overflow. */
  public static long of(Duration duration) {
    return duration.dividedBy(Duration.of(1, ChronoUnit.MICROS));
  }

  private static long iso(String text) {
    return of(Duration.parse(text));
  }

  private static long parts(String text) {
    long micros = 0;
    int next = 0;
    Matcher amount = AMOUNT.matcher(text);
    while (amount.region(next, text.length()).lookingAt()) {
      micros = plus(micros, amount.group(1), Unit.parse(amount.group(2)));
      next = amount.end();
    }
    if (next > 0 && next == text.length()) {
      return micros;
    }
    Matcher clock = CLOCK.matcher(text).region(next, text.length());
    if (!clock.matches()) {
      throw malformed(text);
    }
    Unit[] units = {Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND};
    for (int i = 0; i < units.length; i++) {
      String part = clock.group(i + 1);
      micros = part == null ? micros : plus(micros, part, units[i]);
    }
    return micros;
  }

  private static long plus(long micros, String amount, Unit unit) {
    return Math.addExact(micros, unit.toMicros(new BigDecimal(amount)));
  }

  private static MalformedTextException malformed(String text) {
    return new MalformedTextException(
        text, "an INTERVAL", "write it like '00:10:30', '1 hour 30 min' or 'PT1.5S'");
  }
}
