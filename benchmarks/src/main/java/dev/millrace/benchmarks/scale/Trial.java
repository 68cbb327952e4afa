package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.engine.Digest;
import dev.millrace.benchmarks.scale.Backlogs.Cost;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The steady cost of a row in one program: a backlog to fill its state and warm the node up, and
 * then three that count.
 *
 * @param sensors how many different ones the rows come from
 */
record Trial(
    String title,
    String statements,
    Plain plain,
    int partitions,
    int sensors,
    int filling,
    int rows) {
  private static final int COUNTED = 3;

  /** What the statements must publish, worked out with no engine. */
  interface Plain {
    /** Every backlog ends at a whole number of these, so that slices of this size are complete. */
    int SLICE_MILLIS = 600_000;

    void add(Reading row, Digest results);

    default void endSlice(Digest results) {}
  }

  /** Prints both costs and their ratio. {@code idling} is how long to watch each one rest. */
  static void compare(Node node, Trial small, Trial large, Duration idling)
      throws IOException, InterruptedException {
    // The large one goes first, so that a node which is still warming up cannot flatter the ratio.
    double most = large.run(node, idling);
    System.out.printf(Locale.ROOT, "  ratio %.2f%n", most / small.run(node, idling));
  }

  /** Gives the median of the processor time for a row. */
  double run(Node node, Duration idling) throws IOException, InterruptedException {
    try (Project project = new Project(node, partitions, Reading.STREAM + statements);
        Backlogs backlogs = new Backlogs(node, project)) {
      Digest expected = new Digest();
      List<Cost> costs = new ArrayList<>();
      long index = 0;
      for (int round = 0; round <= COUNTED; round++) {
        for (long end = index + (round == 0 ? filling : rows); index < end; ) {
          Reading row = Reading.number(index++, sensors);
          backlogs.add(row);
          plain.add(row, expected);
          if (index % Plain.SLICE_MILLIS == 0) {
            plain.endSlice(expected);
          }
        }
        plain.endSlice(expected);
        index += Math.floorMod(-index, Plain.SLICE_MILLIS);
        costs.add(backlogs.release(Reading.number(index, sensors).ts(), share -> {}));
      }
      project.verify(expected);
      List<Cost> counted = costs.subList(1, costs.size());
      Spread cpu = Spread.of(counted, Cost::cpuMicrosPerRow);
      System.out.printf(
          "%s: %s CPU us/row, %s rows/s, verified%n",
          title, cpu.show(2), Spread.of(counted, Cost::rowsPerSecond).show(0));
      if (!idling.isZero()) {
        System.out.printf(Locale.ROOT, "  idle: %.1f%% of a core%n", 100 * node.cpuShare(idling));
      }
      return cpu.median();
    }
  }
}
