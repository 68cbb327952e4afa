package dev.millrace.api.query;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** A KEEP window of CCL. Aggregates over it publish at every change, not once at its close. */
public final class Keep {
  private final String clause;
  private final List<Value> per;

  private Keep(String clause, List<Value> per) {
    this.clause = clause;
    this.per = per;
  }

  /** The last rows. */
  public static Keep rows(long count) {
    return policy(Ccl.rows(count));
  }

  /** The last row. */
  public static Keep last() {
    return policy("LAST");
  }

  /** Each row until it is that old. */
  public static Keep time(Duration length) {
    return policy(Ccl.interval(length));
  }

  /** Each row for its own INTERVAL. */
  public static Keep time(Value length) {
    return policy("FOR " + length);
  }

  /** Up to so many rows; one more clears the window. */
  public static Keep everyRows(long count) {
    return policy("EVERY " + Ccl.rows(count));
  }

  /** The rows since the last multiple of the length. */
  public static Keep every(Duration length) {
    return policy("EVERY " + Ccl.interval(length));
  }

  /** The same, with every boundary moved by an offset. */
  public static Keep every(Duration length, Duration offset) {
    return policy("EVERY " + Ccl.interval(length) + " OFFSET BY " + Ccl.interval(offset));
  }

  /** The rows since the last of some times, such as {@code MON 17:00 America/New_York}. */
  public static Keep until(String time, String... others) {
    return policy(
        "UNTIL (" + Lists.join(Lists.of(time, others).stream().map(Ccl::string).toList()) + ")");
  }

  /** All rows of so many values; one more value evicts the oldest bucket. */
  public static Keep buckets(long count, Value by, Value... others) {
    return policy(count + " BUCKETS BY " + Lists.join(Lists.of(by, others)));
  }

  /** All rows of so many values; one more value clears the window. */
  public static Keep everyBuckets(long count, Value by, Value... others) {
    return policy("EVERY " + count + " BUCKETS BY " + Lists.join(Lists.of(by, others)));
  }

  public static Keep largest(long count, Value by, Value... others) {
    return policy(count + " LARGEST BY " + Lists.join(Lists.of(by, others)));
  }

  public static Keep smallest(long count, Value by, Value... others) {
    return policy(count + " SMALLEST BY " + Lists.join(Lists.of(by, others)));
  }

  /** Every row, for ever. */
  public static Keep all() {
    return policy("ALL");
  }

  /** One window for each value. Without this, {@code byKey} splits the window. */
  public Keep per(Value key, Value... others) {
    return new Keep(clause, Lists.concat(per, Lists.of(key, others)));
  }

  /** Both policies, of which one is by time. */
  public Keep and(Keep other) {
    return new Keep(clause + " " + other.clause, Lists.concat(per, other.per));
  }

  /** The clause in CCL. */
  @Override
  public String toString() {
    return clause + per.stream().map(key -> " PER " + key).distinct().collect(Collectors.joining());
  }

  private static Keep policy(String text) {
    return new Keep("KEEP " + text, List.of());
  }
}
