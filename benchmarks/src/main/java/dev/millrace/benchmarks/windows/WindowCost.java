package dev.millrace.benchmarks.windows;

import static dev.millrace.benchmarks.task.StoredRun.ROWS_PER_COMMIT;

import dev.millrace.benchmarks.task.RowCost;
import dev.millrace.benchmarks.task.StoredRun;
import dev.millrace.model.Row;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time that one row takes through a task, with its share of the commits to RocksDB. */
@Warmup(iterations = 1, time = 2)
@Measurement(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls start().
public class WindowCost extends RowCost {
  private static final String STREAM =
      """
      CREATE INPUT STREAM S SCHEMA
        (id LONG, price FLOAT, life INTERVAL, tenth LONG, score FLOAT, recent LONG, slot LONG);
      """;

  @Param public Shape shape;

  @Param({"100", "100000"})
  public int held;

  private final SplittableRandom random = new SplittableRandom(1);
  private StoredRun run;
  private long sent;

  @Setup
  public void start() throws IOException {
    run = new StoredRun(STREAM + shape.statements(held));
    while (sent < 2L * held) {
      row();
    }
  }

  @Benchmark
  @OperationsPerInvocation(ROWS_PER_COMMIT)
  public long row() {
    for (int i = 0; i < ROWS_PER_COMMIT; i++) {
      run.offer(nextRow());
    }
    run.commit();
    return run.results();
  }

  /** Fails the benchmark if the statement did not answer its rows. */
  @TearDown
  public void stop() {
    run.close();
    if (run.results() < sent) {
      throw new IllegalStateException(
          shape + " gave " + run.results() + " results for " + sent + " rows");
    }
  }

  private Row nextRow() {
    long id = sent++;
    long spacing = shape.spacing(held);
    Row row = new Row(7);
    row.setTime(id * spacing);
    row.setLong(0, id);
    row.setDouble(1, random.nextInt(1_000_000) / 100.0);
    row.setLong(2, (1 + random.nextLong(2L * held - 1)) * spacing);
    row.setLong(3, id / (held / 10));
    // Scores drift upwards, so that rows keep entering a ranking, at any place in it.
    row.setDouble(4, id + random.nextDouble(held));
    row.setLong(5, id - random.nextLong(Math.min(id + 1, held)));
    row.setLong(6, id < held ? id : random.nextInt(held));
    return row;
  }
}
