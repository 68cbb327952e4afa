package dev.millrace.model;

import java.time.Instant;

/** Conversions of the microseconds in which all times are counted. */
public final class Micros {
  public static final long PER_MILLI = 1_000;
  public static final long PER_SECOND = 1_000_000;

  private Micros() {}

  public static Instant toInstant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, PER_SECOND), Math.floorMod(micros, PER_SECOND) * 1_000);
  }

  /** Rounds down. Throws ArithmeticException beyond about 292,000 years from 1970. */
  public static long of(Instant instant) {
    // Before 1970 the whole seconds alone can overflow where the sum does not.
    int borrowed = instant.getEpochSecond() < 0 ? 1 : 0;
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond() + borrowed, PER_SECOND),
        instant.getNano() / 1_000 - borrowed * PER_SECOND);
  }

  /** Rounds down. */
  public static long toMillis(long micros) {
    return Math.floorDiv(micros, PER_MILLI);
  }

  /** The sum, or the nearest long if it overflows. */
  public static long plus(long time, long interval) {
    long sum = time + interval;
    if (((time ^ sum) & (interval ^ sum)) < 0) {
      return interval > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
    return sum;
  }
}
