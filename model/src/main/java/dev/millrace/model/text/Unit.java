package dev.millrace.model.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Units of time. Their names ignore case and may be plural. */
public enum Unit {
  NANOSECOND(1),
  MICROSECOND(1_000),
  MILLISECOND(1_000_000),
  SECOND(1_000_000_000L),
  MINUTE(60_000_000_000L),
  HOUR(3_600_000_000_000L),
  DAY(86_400_000_000_000L),
  WEEK(0),
  MONTH(0),
  QUARTER(0),
  YEAR(0);

  private static final long NANOS_PER_MICRO = 1_000;
  private static final Map<String, Unit> BY_NAME = byName();

  /** Zero for the units that only a calendar can measure. */
  private final long nanos;

  Unit(long nanos) {
    this.nanos = nanos;
  }

  /** The unit of a fixed length, from NANOSECOND to DAY, that has this name, if one has. */
  public static @Nullable Unit find(String name) {
    Unit unit = BY_NAME.get(name.toUpperCase(Locale.ROOT));
    return unit != null && unit.nanos > 0 ? unit : null;
  }

  /** A unit in which a number can count time. */
  public static Unit parse(String name) {
    Unit unit = find(name);
    if (unit == null) {
      throw new MalformedTextException(
          name,
          "a unit of time",
          "write 'nanos', 'micros', 'millis', 'seconds', 'minutes', 'hours' or 'days'");
    }
    return unit;
  }

  /** A unit to which a timestamp can be rounded down. */
  public static Unit parseCalendar(String name) {
    Unit unit = BY_NAME.get(name.toUpperCase(Locale.ROOT));
    if (unit == null || unit == NANOSECOND) {
      throw new MalformedTextException(
          name,
          "a unit of the calendar",
          "write 'millisecond', 'second', 'minute', 'hour', 'day', 'week', 'month', 'quarter'"
              + " or 'year'");
    }
    return unit;
  }

  /** So many units in microseconds, rounded down. Throws ArithmeticException on overflow. */
  public long toMicros(long count) {
    return this == NANOSECOND
        ? Math.floorDiv(count, NANOS_PER_MICRO)
        : Math.multiplyExact(count, nanos / NANOS_PER_MICRO);
  }

  /** So many units to the nearest microsecond. Throws ArithmeticException on overflow. */
  public long toMicros(BigDecimal count) {
    return toMicros(count, RoundingMode.HALF_UP);
  }

  long toMicros(BigDecimal count, RoundingMode rounding) {
    return Numbers.round(count.multiply(BigDecimal.valueOf(nanos, 3)), rounding);
  }

  /** The whole units in a time, rounded down. Throws ArithmeticException on overflow. */
  public long floor(long micros) {
    return this == NANOSECOND
        ? Math.multiplyExact(micros, NANOS_PER_MICRO)
        : Math.floorDiv(micros, nanos / NANOS_PER_MICRO);
  }

  /** A time in this unit. */
  public double count(long micros) {
    double length = (double) nanos / NANOS_PER_MICRO;
    return this == NANOSECOND ? (double) micros * NANOS_PER_MICRO : micros / length;
  }

  private static Map<String, Unit> byName() {
    Map<String, Unit> names =
        new HashMap<>(
            Map.of(
                "NANO", NANOSECOND,
                "MICRO", MICROSECOND,
                "MILLI", MILLISECOND,
                "SEC", SECOND,
                "MIN", MINUTE,
                "HR", HOUR));
    for (Unit unit : values()) {
      names.put(unit.name(), unit);
    }
    for (String singular : List.copyOf(names.keySet())) {
      names.put(singular + "S", names.get(singular));
    }
    names.put("MS", MILLISECOND);
    return Map.copyOf(names);
  }
}
