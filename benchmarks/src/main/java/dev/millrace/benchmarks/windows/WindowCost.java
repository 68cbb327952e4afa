package dev.millrace.benchmarks.windows;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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

/** The time that one row takes through a task, with its share of the commits to RocksDB. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {"-XX:+UseParallelGC", "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 1, time = 2)
@Measurement(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls start().
public class WindowCost {
  /** A commit every tenth of a second, at half a million rows a second. */
  static final int ROWS_PER_COMMIT = 50_000;

  private static final String STREAM =
      """
      CREATE INPUT STREAM S SCHEMA
        (id LONG, price FLOAT, life INTERVAL, tenth LONG, score FLOAT, recent LONG, slot LONG);
      """;

  @Param public Shape shape;

  @Param({"100", "100000"})
  public int held;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<RocksStore> stores = new ArrayList<>();
  private Path folder;
  private LocalRun run;
  private long sent;
  private long results;

  @Setup
  public void start() throws IOException {
    folder = Files.createTempDirectory("millrace-windows");
    ProjectText text = ProjectText.of("windows", STREAM + shape.statements(held));
    Program program = Compiler.compile(text, Target.CASE).program();
    run =
        new LocalRun(
            Stager.plan(program, Layout.of(1)),
            RunOptions.PLAIN.storedIn(this::newStore, RunOptions.PLAIN.cacheBytes()),
            (stream, row) -> results += stream.equals("Out") ? 1 : 0);
    while (sent < 2L * held) {
      row();
    }
  }

  @Benchmark
  @OperationsPerInvocation(ROWS_PER_COMMIT)
  public long row() {
    for (int i = 0; i < ROWS_PER_COMMIT; i++) {
      run.offer(0, 0, nextRow(), null);
    }
    run.flow();
    run.commit();
    return results;
  }

  /** Fails the benchmark if the statement did not answer its rows. */
  @TearDown
  public void stop() throws IOException {
    run.settle();
    run.close();
    stores.forEach(RocksStore::close);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    if (results < sent) {
      throw new IllegalStateException(
          shape + " gave " + results + " results for " + sent + " rows");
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

  private RocksStore newStore() {
    RocksStore store = new RocksStore(folder.resolve("task" + stores.size()));
    stores.add(store);
    return store;
  }
}
