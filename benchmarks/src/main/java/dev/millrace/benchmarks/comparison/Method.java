package dev.millrace.benchmarks.comparison;

/**
 * How much is measured.
 *
 * @param repeats the counted runs of each engine on each query
 * @param warmUpSeconds how long each JVM runs jobs before any counts
 * @param leastSeconds a shorter run does not count, unless it read the whole input
 * @param rows the length of the input
 */
public record Method(int repeats, int warmUpSeconds, double leastSeconds, int rows) {
  /** Runs are sized to be this much longer than they must be, since their speed varies. */
  private static final double MARGIN = 1.3;

  public Method withRows(int count) {
    return new Method(repeats, warmUpSeconds, leastSeconds, count);
  }

  double wantedSeconds() {
    return leastSeconds * MARGIN;
  }
}
