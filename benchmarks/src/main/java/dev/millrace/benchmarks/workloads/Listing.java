package dev.millrace.benchmarks.workloads;

import java.util.SplittableRandom;

/** A reference row, which is a pure function of its number. A symbol's later one holds. */
public record Listing(String symbol, String sector) {
  static final int COUNT = 100_000;

  /** Each is listed twice. Those that are traded are the first of them. */
  private static final int SYMBOLS = COUNT / 2;

  static Listing number(int index) {
    return new Listing(
        "SYM" + index % SYMBOLS, "sector" + new SplittableRandom(index).nextInt(100));
  }
}
