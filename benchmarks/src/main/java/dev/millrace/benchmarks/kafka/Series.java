package dev.millrace.benchmarks.kafka;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The runs of one engine on one workload. */
final class Series {
  private static final int FIRST_ROWS = 200_000;

  /** How much larger a run may be than the one that it is sized by. */
  private static final int MOST_GROWTH = 12;

  private final Workload workload;
  private final EngineName engine;
  private final List<Measurement> counted = new ArrayList<>();
  private double nextRows = FIRST_ROWS;
  private boolean verified = true;

  Series(Workload workload, EngineName engine) {
    this.workload = workload;
    this.engine = engine;
  }

  Workload workload() {
    return workload;
  }

  EngineName engine() {
    return engine;
  }

  /** A whole number of slices, sized by the last run. */
  int nextRows(int most) {
    return (int)
        Math.min(most, Math.ceil(nextRows / Workload.SLICE_MILLIS) * Workload.SLICE_MILLIS);
  }

  /** Takes note of a run. Even one that only warms up must have the right output. */
  void add(Measurement run, boolean counts, double wantedSeconds) {
    nextRows = Math.min((double) run.rows() * MOST_GROWTH, run.rowsPerSecond() * wantedSeconds);
    verified &= run.fault() == null;
    if (counts) {
      counted.add(run);
    }
  }

  boolean verified() {
    return verified;
  }

  Spread spread(ToDoubleFunction<Measurement> figure) {
    double[] sorted = counted.stream().mapToDouble(figure).sorted().toArray();
    int last = sorted.length - 1;
    return new Spread((sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[0], sorted[last]);
  }

  record Spread(double median, double least, double most) {}
}
