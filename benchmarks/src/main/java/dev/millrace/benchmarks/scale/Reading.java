package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.kafka.Trade;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A row of the input.
 *
 * @param ts milliseconds since 1970
 * @param sensor its number decides the partition
 * @param amount from 0 to 999
 */
public record Reading(long ts, int sensor, int site, int amount, @Nullable String note) {
  static final int AMOUNTS = 1_000;
  static final int SITES = 50;

  /** Has {@code %s} for its topic. */
  static final String STREAM =
      """
      CREATE INPUT STREAM Readings
        SCHEMA (ts TIMESTAMP, sensor INTEGER, site INTEGER, amount INTEGER, note STRING)
        PROPERTIES TOPIC = '%s', PARTITIONED BY = "sensor",
                   TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS;
      """;

  /** Rows 1 ms apart, from sensors at random. */
  static Reading number(long index, int sensors) {
    SplittableRandom random = new SplittableRandom(index);
    return new Reading(
        Trade.FIRST_MILLI + index,
        random.nextInt(sensors),
        random.nextInt(SITES),
        random.nextInt(AMOUNTS),
        null);
  }
}
