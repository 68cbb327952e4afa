package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.engine.Digest;
import dev.millrace.benchmarks.kafka.Broker;
import java.io.IOException;
import java.time.Duration;
import java.util.function.IntFunction;

/** The cost of a row as a window grows, and as the number of keys does. Each row has a result. */
record Growth(Node node, int divisor) {
  private static final int WINDOWS = 20;
  private static final int FILLING = 3_000_000;
  private static final int ROWS = 1_200_000;

  private static final String TOTALS =
      """
      INSERT INTO Totals
      SELECT CAST(sensor AS STRING) AS name, COUNT(*) AS n, SUM(amount) AS total
      FROM Readings %s GROUP BY sensor
      """;

  void measureWindows() throws IOException, InterruptedException {
    compare(this::window, 100, 100_000 / divisor);
  }

  void measureKeys() throws IOException, InterruptedException {
    compare(this::keys, 1_000, 1_000_000 / divisor);
  }

  /**
   * A trial is over in seconds, so a first one of each size only lets the node compile its code.
   */
  private void compare(IntFunction<Trial> ofSize, int small, int large)
      throws IOException, InterruptedException {
    for (int size : new int[] {large, small}) {
      System.out.print("not counted, ");
      ofSize.apply(size).run(node, Duration.ZERO);
    }
    Trial.compare(node, ofSize.apply(small), ofSize.apply(large), Duration.ZERO);
  }

  private Trial window(int size) {
    return trial(
        "windows of " + size + " rows", "KEEP " + size + " ROWS", WINDOWS, new LastRows(size));
  }

  private Trial keys(int keys) {
    return trial(keys + " keys", "", keys, new AllRows(keys));
  }

  private Trial trial(String title, String keep, int sensors, Trial.Plain plain) {
    return new Trial(
        title,
        TOTALS.formatted(keep),
        plain,
        Broker.PARTITIONS,
        sensors,
        FILLING / divisor,
        ROWS / divisor);
  }

  private static final class LastRows implements Trial.Plain {
    private final int[][] amounts;
    private final int[] counts = new int[WINDOWS];
    private final long[] totals = new long[WINDOWS];

    LastRows(int size) {
      amounts = new int[WINDOWS][size];
    }

    @Override
    public void add(Reading row, Digest results) {
      int sensor = row.sensor();
      int[] kept = amounts[sensor];
      int place = counts[sensor]++ % kept.length;
      totals[sensor] += row.amount() - kept[place];
      kept[place] = row.amount();
      results.add(
          Integer.toString(sensor), Math.min(counts[sensor], kept.length), (double) totals[sensor]);
    }
  }

  private static final class AllRows implements Trial.Plain {
    private final int[] counts;
    private final long[] totals;

    AllRows(int sensors) {
      counts = new int[sensors];
      totals = new long[sensors];
    }

    @Override
    public void add(Reading row, Digest results) {
      int sensor = row.sensor();
      totals[sensor] += row.amount();
      results.add(Integer.toString(sensor), ++counts[sensor], (double) totals[sensor]);
    }
  }
}
