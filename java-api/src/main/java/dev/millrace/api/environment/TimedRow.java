package dev.millrace.api.environment;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row of a stream. For a tombstone, every value is null. */
public final class TimedRow extends Row {
  private final Instant time;

  TimedRow(Instant time, Map<String, @Nullable Object> values) {
    super(values);
    this.time = time;
  }

  /** Its timestamp, rounded down to milliseconds as on a topic. */
  public Instant time() {
    return time;
  }

  @Override
  public String toString() {
    return time + " " + super.toString();
  }
}
