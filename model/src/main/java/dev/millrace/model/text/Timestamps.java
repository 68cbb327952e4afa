package dev.millrace.model.text;

import dev.millrace.model.Micros;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;

/**
 * Timestamps in ISO 8601 and its usual spellings: a space for the T, slashes in the date, no
 * separators, no seconds or no time, and any zone, offset or none (UTC). RFC 1123 is read too. It
 * scans by hand because it runs for every input row.
 */
public final class Timestamps {
  private static final int MICRO_DIGITS = 6;

  private final String text;
  private int next;

  private Timestamps(String text) {
    this.text = text;
  }

  /** Microseconds since 1970. Finer digits are dropped. */
  public static long parse(String text) {
    try {
      return new Timestamps(text.strip()).timestamp();
    } catch (DateTimeException | ArithmeticException | MalformedTextException e) {
      throw new MalformedTextException(
          text, "a TIMESTAMP", "write it like '2024-02-29 15:04:05.6', with a zone unless in UTC");
    }
  }

  /** ISO 8601 in UTC. */
  public static String format(long micros) {
    return Micros.toInstant(micros).toString();
  }

  private long timestamp() {
    if (peek() == '+' || peek() == '-') {
      return Micros.of(Instant.parse(text));
    }
    if (text.length() > 3 && (text.charAt(3) == ',' || text.lastIndexOf(' ', 2) > 0)) {
      return Micros.of(ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant());
    }
    int year = digits(4, 4);
    char separator = peek();
    boolean separated = skip('-') || skip('/');
    int month = digits(separated ? 1 : 2, 2);
    require(!separated || skip(separator));
    long seconds = LocalDate.of(year, month, digits(separated ? 1 : 2, 2)).toEpochDay() * 86_400;
    long fraction = 0;
    if (skip('T') || skip('t') || (skipSpaces() && atDigit())) {
      seconds += secondOfDay();
      fraction = fraction();
    }
    return inUtc(seconds) * Micros.PER_SECOND + fraction;
  }

  private int secondOfDay() {
    int hour = digits(1, 2);
    int minute = skip(':') || atDigit() ? digits(2, 2) : 0;
    boolean hasSeconds = skip(':') || atDigit();
    int second = hasSeconds ? digits(2, 2) : 0;
    require(hour < 24 && minute < 60 && second < 60);
    require(hasSeconds || (peek() != '.' && peek() != ','));
    return hour * 3_600 + minute * 60 + second;
  }

  private long fraction() {
    if (!skip('.') && !skip(',')) {
      return 0;
    }
    int start = next;
    long micros = digits(1, MICRO_DIGITS);
    for (int i = next - start; i < MICRO_DIGITS; i++) {
      micros *= 10;
    }
    while (atDigit()) {
      next++;
    }
    return micros;
  }

  private long inUtc(long localSeconds) {
    skipSpaces();
    if (next == text.length() || (next + 1 == text.length() && skip('Z'))) {
      return localSeconds;
    }
    // In "+01:00[Europe/Paris]" the offset settles the instant.
    int region = text.endsWith("]") ? text.indexOf('[', next) : -1;
    return LocalDateTime.ofEpochSecond(localSeconds, 0, ZoneOffset.UTC)
        .atZone(Zones.parse(text.substring(next, region < 0 ? text.length() : region)))
        .toEpochSecond();
  }

  private int digits(int fewest, int most) {
    int start = next;
    int value = 0;
    while (next - start < most && atDigit()) {
      value = value * 10 + (text.charAt(next++) - '0');
    }
    require(next - start >= fewest);
    return value;
  }

  private char peek() {
    return next < text.length() ? text.charAt(next) : '\0';
  }

  private boolean atDigit() {
    char c = peek();
    return c >= '0' && c <= '9';
  }

  private boolean skip(char wanted) {
    boolean found = peek() == wanted;
    if (found) {
      next++;
    }
    return found;
  }

  private boolean skipSpaces() {
    int start = next;
    while (peek() == ' ') {
      next++;
    }
    return next > start;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new DateTimeException("malformed");
    }
  }
}
