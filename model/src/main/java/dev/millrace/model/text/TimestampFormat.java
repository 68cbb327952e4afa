package dev.millrace.model.text;

import dev.millrace.model.Micros;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How timestamps are spelled: the TIMESTAMP FORMAT of a stream, or the pattern of a conversion. */
public final class TimestampFormat {
  /** ISO 8601 and its usual spellings; numbers are milliseconds since 1970. */
  public static final TimestampFormat DEFAULT =
      new TimestampFormat("ISO 8601", null, Unit.MILLISECOND);

  /** Optional sections nest, and {@code java.time} follows them by recursion. */
  private static final int LONGEST_PATTERN = 500;

  private final String name;
  private final @Nullable DateTimeFormatter pattern;
  private final Unit unit;
  private final long grain;

  private TimestampFormat(String name, @Nullable DateTimeFormatter pattern, Unit unit) {
    this.name = name;
    this.pattern = pattern;
    this.unit = unit;
    grain = pattern == null ? 1 : grainOf(name);
  }

  /** The name of a {@link Unit} since 1970, or a {@code java.time} pattern, which is in UTC. */
  public static TimestampFormat of(String format) {
    Unit unit = Unit.find(format);
    if (unit != null) {
      return new TimestampFormat(format, null, unit);
    }
    if (format.length() > LONGEST_PATTERN) {
      throw new MalformedTextException(
          format,
          "a timestamp pattern of at most " + LONGEST_PATTERN + " characters",
          "shorten it");
    }
    try {
      DateTimeFormatterBuilder builder =
          new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(format);
      // Strict resolving refuses February 30, but wants an era to go with a year written "yyyy".
      if (format.replaceAll("'[^']*'", "").contains("y")) {
        builder.parseDefaulting(ChronoField.ERA, 1);
      }
      return new TimestampFormat(
          format,
          builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT),
          Unit.MILLISECOND);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new MalformedTextException(
          format,
          "a timestamp pattern (" + e.getMessage() + ")",
          "write a java.time pattern such as 'yyyy-MM-dd HH:mm:ss', or a unit such as 'seconds'");
    }
  }

  /** Reads text, or the digits of a number. What a pattern leaves out is as on 1970-01-01 00:00. */
  public long parse(String text) {
    try {
      if (pattern != null) {
        return Micros.of(resolve(pattern.parse(text)));
      }
      BigDecimal number = Numbers.decimalOrNull(text);
      return number == null ? Timestamps.parse(text) : unit.toMicros(number, RoundingMode.FLOOR);
    } catch (DateTimeException | ArithmeticException e) {
      throw malformed(text);
    }
  }

  /** Throws DateTimeException or ArithmeticException if the time cannot be written this way. */
  public String format(long micros) {
    return pattern == null
        ? Long.toString(unit.floor(micros))
        : pattern.format(Micros.toInstant(micros).atOffset(ZoneOffset.UTC).toZonedDateTime());
  }

  /** A span of time since 1970, in whole numbers of which {@link #format} does not change. */
  public long grain() {
    return grain;
  }

  private static long grainOf(String pattern) {
    String letters = pattern.replaceAll("'[^']*'|[^A-Za-z]", "");
    if (letters.matches("[GuyDMLdQqYwWEecF]*")) {
      return Duration.ofDays(1).toSeconds() * Micros.PER_SECOND;
    }
    return letters.matches("[^SnNA]*") ? Micros.PER_SECOND : 1;
  }

  private static Instant resolve(TemporalAccessor parsed) {
    if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
      return Instant.from(parsed);
    }
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneId zone = parsed.query(TemporalQueries.zone());
    if (date == null) {
      if (parsed.isSupported(WeekFields.of(Locale.US).weekBasedYear())
          || parsed.isSupported(ChronoField.DAY_OF_YEAR)) {
        // "YYYY-MM-dd" for "yyyy-MM-dd" would otherwise put every date in 1970.
        throw new DateTimeException("the fields make no date");
      }
      date =
          LocalDate.of(
              fieldOr(parsed, ChronoField.YEAR, 1970),
              fieldOr(parsed, ChronoField.MONTH_OF_YEAR, 1),
              fieldOr(parsed, ChronoField.DAY_OF_MONTH, 1));
    }
    if (time == null) {
      time =
          LocalTime.of(
              fieldOr(parsed, ChronoField.HOUR_OF_AMPM, 0),
              fieldOr(parsed, ChronoField.MINUTE_OF_HOUR, 0),
              fieldOr(parsed, ChronoField.SECOND_OF_MINUTE, 0),
              fieldOr(parsed, ChronoField.NANO_OF_SECOND, 0));
    }
    return date.atTime(time).atZone(zone == null ? ZoneOffset.UTC : zone).toInstant();
  }

  private static int fieldOr(TemporalAccessor parsed, ChronoField field, int absent) {
    return parsed.isSupported(field) ? parsed.get(field) : absent;
  }

  private MalformedTextException malformed(String text) {
    return new MalformedTextException(
        text, "a TIMESTAMP in the format '" + name + "'", "make the value and the format agree");
  }
}
