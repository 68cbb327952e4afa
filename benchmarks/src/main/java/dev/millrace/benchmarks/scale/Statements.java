package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.engine.Digest;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The cost of a row under one statement and under a hundred, each with an output of its own. */
record Statements(Node node, int divisor) {
  private static final int MANY = 100;
  private static final int SENSORS = 256;
  private static final int ROWS_FOR_ONE = 2_400_000;
  private static final int ROWS_FOR_MANY = 600_000;

  /** Each takes another thousandth of the rows. */
  private static final String FILTER =
      """
      INSERT INTO Out%1$d
      SELECT 'f%1$d' AS name, sensor AS n, site AS total FROM Readings WHERE amount = %1$d;
      """;

  /** Each adds up nine tenths of the rows or more. */
  private static final String AGGREGATE =
      """
      INSERT INTO Out%1$d
      SELECT 'a%1$d ' || CAST(sensor AS STRING) AS name, COUNT(*) AS n, SUM(amount) AS total
      FROM Readings WINDOW TUMBLING (10 MINUTES) WHERE amount >= %1$d GROUP BY sensor;
      """;

  void measure(int partitions) throws IOException, InterruptedException {
    compare("filter", FILTER, Statements::filters, partitions);
    compare("aggregate", AGGREGATE, Aggregates::new, partitions);
  }

  private void compare(String kind, String text, IntFunction<Trial.Plain> plain, int partitions)
      throws IOException, InterruptedException {
    IntFunction<Trial> trial =
        count -> {
          int rows = (count == 1 ? ROWS_FOR_ONE : ROWS_FOR_MANY) / divisor;
          return new Trial(
              "%d x %s on %d partitions".formatted(count, kind, partitions),
              IntStream.range(0, count).mapToObj(text::formatted).collect(Collectors.joining()),
              plain.apply(count),
              partitions,
              SENSORS,
              rows,
              rows);
        };
    System.out.print("not counted, ");
    trial.apply(MANY).run(node, Duration.ZERO);
    Trial.compare(
        node, trial.apply(1), trial.apply(MANY), Duration.ofSeconds(4).dividedBy(divisor));
  }

  private static Trial.Plain filters(int statements) {
    return (row, results) -> {
      if (row.amount() < statements) {
        results.add("f" + row.amount(), row.sensor(), row.site());
      }
    };
  }

  private static final class Aggregates implements Trial.Plain {
    /** By sensor, and then by statement. */
    private final int[][] counts;

    private final int[][] totals;

    Aggregates(int statements) {
      counts = new int[SENSORS][statements];
      totals = new int[SENSORS][statements];
    }

    @Override
    public void add(Reading row, Digest results) {
      int[] count = counts[row.sensor()];
      int[] total = totals[row.sensor()];
      for (int statement = 0; statement < count.length && statement <= row.amount(); statement++) {
        count[statement]++;
        total[statement] += row.amount();
      }
    }

    @Override
    public void endSlice(Digest results) {
      for (int sensor = 0; sensor < SENSORS; sensor++) {
        int[] count = counts[sensor];
        for (int statement = 0; statement < count.length; statement++) {
          if (count[statement] > 0) {
            results.add(
                "a" + statement + " " + sensor, count[statement], totals[sensor][statement]);
          }
        }
        Arrays.fill(count, 0);
        Arrays.fill(totals[sensor], 0);
      }
    }
  }
}
