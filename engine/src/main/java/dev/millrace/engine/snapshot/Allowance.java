package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Limits;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** The moment of one snapshot query, and the rows and time that it may use. */
final class Allowance implements Trigger {
  private static final int STEPS_PER_CLOCK_READING = 256;

  private final Limits limits;
  private final long now;
  private final long startedAt = System.nanoTime();
  private final SplittableRandom random;
  private int steps;

  Allowance(Limits limits, long now) {
    this.limits = limits;
    this.now = now;
    random = new SplittableRandom(now);
  }

  /** To be called for each row that is looked at. */
  void step() {
    if (steps++ % STEPS_PER_CLOCK_READING == 0
        && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedAt)
            >= limits.snapshotMillis()) {
      throw refusal(
          "the query ran for more than %d ms; narrow it with WHERE, or raise snapshot-millis"
              .formatted(limits.snapshotMillis()));
    }
  }

  /** To be called with the size of whatever holds rows or groups, as it grows. */
  void hold(int rows) {
    if (rows > limits.snapshotRows()) {
      throw refusal(
          "the query needs more than %d rows; narrow it with WHERE or LIMIT, or raise snapshot-rows"
              .formatted(limits.snapshotRows()));
    }
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public long nextRandom() {
    return random.nextLong();
  }

  /** The value is NULL, as anywhere. A query only reads, so it reports to no error stream. */
  @Override
  public void expressionFailed(String detail) {}

  @Override
  public void limitReached(String detail) {
    throw refusal(detail);
  }

  private static SnapshotException refusal(String message) {
    return new SnapshotException(message, false);
  }
}
