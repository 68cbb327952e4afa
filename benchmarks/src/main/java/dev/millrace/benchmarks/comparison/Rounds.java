package dev.millrace.benchmarks.comparison;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;

/** The order and the sizes of the runs. Each reads the last rows of the input. */
public final class Rounds {
  /** The first run of a query is too short and cold to size a counted one by. */
  private static final int LEAST_WARM_UP_ROUNDS = 2;

  private final Bench bench;
  private final Method method;
  private final Collection<EngineName> engines;
  private final List<Series> all = new ArrayList<>();

  public Rounds(
      Bench bench,
      Method method,
      Collection<? extends Query> queries,
      Collection<EngineName> engines) {
    this.bench = bench;
    this.method = method;
    this.engines = engines;
    for (Query query : queries) {
      engines.forEach(engine -> all.add(new Series(query, engine)));
    }
  }

  /** Alternates the engines, and gives each as many rows as it needs for a run of that length. */
  public Report ofEqualTime() throws IOException, InterruptedException, ExecutionException {
    warmUp();
    for (int repeat = 0; repeat < method.repeats(); repeat++) {
      for (Series series : all) {
        Measurement run;
        do {
          run = bench.measure(series, job(series, nextRows(series)), each -> counts(series, each));
          series.sizeBy(run, method.wantedSeconds());
        } while (!counts(series, run));
      }
    }
    return new Report(all);
  }

  /** Alternates the engines, and gives all of them the rows that the fastest needs. */
  public Report ofEqualInput() throws IOException, InterruptedException, ExecutionException {
    warmUp();
    Map<Query, Integer> rows = new HashMap<>();
    all.forEach(series -> rows.merge(series.query(), nextRows(series), Math::max));
    for (int repeat = 0; repeat < method.repeats(); repeat++) {
      for (Series series : all) {
        bench.measure(
            series, job(series, Objects.requireNonNull(rows.get(series.query()))), any -> true);
      }
    }
    return new Report(all);
  }

  private void warmUp() throws IOException, InterruptedException, ExecutionException {
    if (method.warmUpSeconds() <= 0) {
      return;
    }
    for (EngineName engine : engines) {
      List<Series> own = all.stream().filter(series -> series.engine() == engine).toList();
      double seconds = 0;
      for (int i = 0;
          i < LEAST_WARM_UP_ROUNDS * own.size() || seconds < method.warmUpSeconds();
          i++) {
        Series series = own.get(i % own.size());
        Measurement run = bench.rehearse(series, job(series, nextRows(series)));
        series.sizeBy(run, method.wantedSeconds());
        seconds += run.seconds();
      }
    }
  }

  private int nextRows(Series series) {
    int most = series.query().mostRows(method.rows());
    return method.leastSeconds() == 0 ? most : series.nextRows(most);
  }

  private boolean counts(Series series, Measurement run) {
    return run.seconds() >= method.leastSeconds()
        || run.rows() == series.query().mostRows(method.rows());
  }

  private Job job(Series series, int rows) {
    return bench.job(series.query(), method.rows() - rows, method.rows());
  }
}
