package dev.millrace.benchmarks.slices;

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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A slice that publishes every second, as one task on RocksDB, and the rows that feed it. */
final class FedSlice {
  static final int ROWS_PER_COMMIT = 50_000;
  private static final int KEYS = 100;

  private final int size;
  private final int rowsPerPane;
  private final SplittableRandom random = new SplittableRandom(1);
  private final List<RocksStore> stores = new ArrayList<>();
  private final Path folder;
  private final LocalRun run;
  private long sent;
  private long results;
  private long counted;

  /** Runs until its first slice is full. The slide is one second, so a size of 1 tumbles. */
  FedSlice(int size, int rowsPerPane) throws IOException {
    this.size = size;
    this.rowsPerPane = rowsPerPane;
    folder = Files.createTempDirectory("millrace-slices");
    String text =
        """
        CREATE INPUT STREAM S SCHEMA (id LONG, price FLOAT);
        INSERT INTO Out SELECT id, COUNT(*), AVG(price), MIN(price), MAX(price)
        FROM S WINDOW SLIDING (%d SECONDS, 1 SECOND) GROUP BY id;
        """
            .formatted(size);
    Program program = Compiler.compile(ProjectText.of("slices", text), Target.CASE).program();
    run =
        new LocalRun(
            Stager.plan(program, Layout.of(1)),
            RunOptions.PLAIN.storedIn(this::newStore, RunOptions.PLAIN.cacheBytes()),
            (stream, row) -> {
              results++;
              counted = row.getLong(1);
            });
    while (sent <= (size + 1L) * rowsPerSecond()) {
      feed();
    }
  }

  /** Sends the rows of one commit. */
  void feed() {
    for (int i = 0; i < ROWS_PER_COMMIT; i++) {
      Row row = new Row(2);
      row.setTime(sent * Micros.PER_SECOND / rowsPerSecond());
      row.setLong(0, sent++ % KEYS);
      row.setDouble(1, random.nextInt(1_000_000) / 100.0);
      run.offer(0, 0, row, null);
    }
    run.flow();
    run.commit();
  }

  /** Fails the benchmark unless each key was published every second, from a full slice. */
  void stop() throws IOException {
    run.settle();
    run.close();
    stores.forEach(RocksStore::close);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    if (results != (sent - 1) / rowsPerSecond() * KEYS || counted != (long) size * rowsPerPane) {
      throw new IllegalStateException(
          "%d rows gave %d results, the last of %d rows".formatted(sent, results, counted));
    }
  }

  long rowsPerSecond() {
    return (long) KEYS * rowsPerPane;
  }

  private RocksStore newStore() {
    RocksStore store = new RocksStore(folder.resolve("task" + stores.size()));
    stores.add(store);
    return store;
  }
}
