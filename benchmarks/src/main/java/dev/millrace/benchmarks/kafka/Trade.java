package dev.millrace.benchmarks.kafka;

import java.util.SplittableRandom;

/**
 * A row of the input, which is a pure function of its number.
 *
 * @param ts milliseconds since 1970
 */
public record Trade(long ts, String symbol, double price, int volume, String broker) {
  /** 2024-01-01, at which a slice starts. */
  public static final long FIRST_MILLI = 1_704_067_200_000L;

  private static final String[] SYMBOLS = names("SYM", 1_000);
  private static final String[] BROKERS = names("broker", 50);

  public static Trade number(int index) {
    SplittableRandom random = new SplittableRandom(index);
    return new Trade(
        FIRST_MILLI + index,
        SYMBOLS[random.nextInt(SYMBOLS.length)],
        random.nextInt(1_000, 50_000) / 100.0,
        random.nextInt(1, 1_001),
        BROKERS[random.nextInt(BROKERS.length)]);
  }

  private static String[] names(String prefix, int count) {
    String[] names = new String[count];
    for (int i = 0; i < count; i++) {
      names[i] = prefix + i;
    }
    return names;
  }
}
