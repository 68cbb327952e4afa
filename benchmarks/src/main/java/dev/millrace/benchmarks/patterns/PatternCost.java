package dev.millrace.benchmarks.patterns;

import static dev.millrace.benchmarks.task.StoredRun.ROWS_PER_COMMIT;

import dev.millrace.benchmarks.task.RowCost;
import dev.millrace.benchmarks.task.StoredRun;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import java.io.IOException;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time that one row takes through a pattern, with its share of the commits to RocksDB. */
@Fork(
    value = 1,
    jvmArgsAppend = {"-XX:+UseParallelGC", "-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls start().
public class PatternCost extends RowCost {
  private static final long CACHE_BYTES = 1L << 30;
  private static final int SHARED_KEYS = 1_000;
  private static final String STREAMS =
      """
      CREATE INPUT STREAM S SCHEMA (first BOOLEAN, id LONG, shared LONG, n LONG);
      CREATE LOCAL STREAM A AS SELECT * FROM S WHERE first;
      CREATE LOCAL STREAM B AS SELECT * FROM S WHERE NOT first;
      """;

  @Param public Waiting waiting;

  @Param({"1000", "1000000"})
  public int open;

  /** The warm-up is counted in rows, so that a busy machine gets as much of it as an idle one. */
  int warmUpCommits = 40;

  private final SplittableRandom random = new SplittableRandom(1);
  private StoredRun run;
  private long sent;

  @Setup
  public void start() throws IOException {
    run = new StoredRun(STREAMS + waiting.statement(open), CACHE_BYTES);
    while (sent < waiting.span(open)) {
      offer(true, ++sent);
      if (waiting == Waiting.ABSENCE) {
        offer(false, sent - random.nextLong(waiting.span(open)));
      }
      if (sent % ROWS_PER_COMMIT == 0) {
        run.commit();
      }
    }
    for (int commit = 0; commit < warmUpCommits; commit++) {
      row();
    }
  }

  @Benchmark
  @OperationsPerInvocation(ROWS_PER_COMMIT)
  public long row() {
    long span = waiting.span(open);
    for (int i = 0; i < ROWS_PER_COMMIT; i += 2) {
      offer(true, ++sent);
      offer(false, sent - random.nextLong(span));
    }
    run.commit();
    return run.results();
  }

  /** Fails the benchmark if the pattern did not match. A third of the absences fire. */
  @TearDown
  public void stop() {
    run.close();
    long pairs = sent - waiting.span(open);
    if (run.results() < (waiting == Waiting.ABSENCE ? pairs / 3 : pairs)) {
      throw new IllegalStateException(
          waiting + " gave " + run.results() + " results for " + pairs + " pairs");
    }
  }

  /** Ids are scattered, as those of sessions or devices are, so that no tree has them in order. */
  private void offer(boolean first, long number) {
    Row row = new Row(4);
    row.setTime(sent * Micros.PER_MILLI);
    row.setBoolean(0, first);
    row.setLong(1, number * 0x9E3779B97F4A7C15L);
    row.setLong(2, sent % SHARED_KEYS);
    row.setLong(3, number);
    run.offer(row);
  }
}
