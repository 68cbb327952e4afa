package dev.millrace.benchmarks.engine;

/** A count and a checksum of results, whatever their order, at a few nanoseconds for each. */
public final class Digest {
  /**
   * Amounts count in whole ten-thousandths. In those, a mean of under 1,000 prices in cents is a
   * whole number or more than this short of one, so its last bits cannot change the sum.
   */
  private static final double SLACK = 0.001;

  private static final long ODD = 0x9E3779B97F4A7C15L;

  private long results;
  private long sum;

  public static long cents(double price) {
    return (long) (price * 100 + 0.5);
  }

  public void add(String name, long number, double amount) {
    long mixed = ((name.hashCode() * ODD + number) * ODD + (long) (amount * 10_000 + SLACK)) * ODD;
    sum += mixed ^ (mixed >>> 29);
    results++;
  }

  long results() {
    return results;
  }

  /** Fails unless the other has had the same results. */
  public void requireSame(Digest expected) {
    if (results != expected.results || sum != expected.sum) {
      throw new IllegalStateException(
          "%d results with the checksum %x, where a plain computation gives %d with %x"
              .formatted(results, sum, expected.results, expected.sum));
    }
  }
}
