package dev.millrace.connectors.json;

import java.util.stream.LongStream;

/** The powers of ten that fit a long. Each of them is exact as a double too. */
final class PowersOfTen {
  static final int GREATEST_EXPONENT = 18;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(GREATEST_EXPONENT + 1).toArray();

  private PowersOfTen() {}

  static long asLong(int exponent) {
    return POWERS[exponent];
  }
}
