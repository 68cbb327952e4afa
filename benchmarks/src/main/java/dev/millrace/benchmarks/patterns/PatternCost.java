package dev.millrace.benchmarks.patterns;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.state.store.RocksStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time that one row takes through a pattern, with its share of the commits to RocksDB. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {"-XX:+UseParallelGC", "-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls start().
public class PatternCost {
  static final int ROWS_PER_COMMIT = 50_000;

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
  private Path folder;
  private RocksStore store;
  private LocalRun run;
  private long sent;
  private long results;

  @Setup
  public void start() throws IOException {
    folder = Files.createTempDirectory("millrace-patterns");
    store = new RocksStore(folder);
    ProjectText text = ProjectText.of("patterns", STREAMS + waiting.statement(open));
    Program program = Compiler.compile(text, Target.CASE).program();
    run =
        new LocalRun(
            Stager.plan(program, Layout.of(1)),
            RunOptions.PLAIN.storedIn(() -> store, CACHE_BYTES),
            (stream, row) -> results += stream.equals("Out") ? 1 : 0);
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
    run.flow();
    run.commit();
    return results;
  }

  /** Fails the benchmark if the pattern did not match. A third of the absences fire. */
  @TearDown
  public void stop() throws IOException {
    run.settle();
    run.close();
    store.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    long pairs = sent - waiting.span(open);
    if (results < (waiting == Waiting.ABSENCE ? pairs / 3 : pairs)) {
      throw new IllegalStateException(
          waiting + " gave " + results + " results for " + pairs + " pairs");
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
    run.offer(0, 0, row, null);
  }
}
