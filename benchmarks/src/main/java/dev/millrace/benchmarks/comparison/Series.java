package dev.millrace.benchmarks.comparison;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The runs of one engine on one query. */
final class Series {
  private static final int FIRST_ROWS = 200_000;

  /** How much larger a run may be than the one that it is sized by. */
  private static final int MOST_GROWTH = 20;

  private final Query query;
  private final EngineName engine;
  private final List<Measurement> counted = new ArrayList<>();
  private double nextRows = FIRST_ROWS;
  private boolean faultless = true;

  Series(Query query, EngineName engine) {
    this.query = query;
    this.engine = engine;
  }

  Query query() {
    return query;
  }

  EngineName engine() {
    return engine;
  }

  int nextRows(int most) {
    return (int) Math.min(most, Math.ceil(nextRows / Job.GRAIN) * Job.GRAIN);
  }

  void sizeBy(Measurement run, double wantedSeconds) {
    nextRows = Math.min((double) run.rows() * MOST_GROWTH, run.rowsPerSecond() * wantedSeconds);
  }

  void count(Measurement run, boolean right) {
    counted.add(run);
    faultless &= right;
  }

  boolean faultless() {
    return faultless;
  }

  boolean verified() {
    return faultless && query.hasReference();
  }

  Spread spread(ToDoubleFunction<Measurement> figure) {
    double[] sorted = counted.stream().mapToDouble(figure).sorted().toArray();
    int last = sorted.length - 1;
    return new Spread((sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[0], sorted[last]);
  }

  record Spread(double median, double least, double most) {}
}
