package dev.millrace.benchmarks.task;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Plan;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.server.folder.Folders;
import dev.millrace.state.store.RocksStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A program with one input, run on RocksDB in a temporary folder. Its results are those of Out. */
public final class StoredRun implements AutoCloseable {
  /** A commit every tenth of a second, at half a million rows a second. */
  public static final int ROWS_PER_COMMIT = 50_000;

  private final Path folder = Files.createTempDirectory("millrace-benchmark-");
  private final List<RocksStore> stores = new ArrayList<>();
  private final LocalRun run;
  private long results;
  private @Nullable Row lastResult;

  public StoredRun(String program) throws IOException {
    this(program, RunOptions.PLAIN.cacheBytes());
  }

  public StoredRun(String program, long cacheBytes) throws IOException {
    run =
        new LocalRun(
            plan(program), RunOptions.PLAIN.storedIn(this::newStore, cacheBytes), this::publish);
  }

  /** With one task for each stage. */
  public static Plan plan(String program) {
    ProjectText text = ProjectText.of("benchmark", program);
    return Stager.plan(Compiler.compile(text, Target.CASE).program(), Layout.of(1));
  }

  public void offer(Row row) {
    run.offer(0, 0, row, null);
  }

  /** Takes the rows offered so far through the program, and writes its state. */
  public void commit() {
    run.flow();
    run.commit();
  }

  public long results() {
    return results;
  }

  public Row lastResult() {
    return Objects.requireNonNull(lastResult, "there has been no result");
  }

  /** Publishes what is still due, and deletes the state. */
  @Override
  public void close() {
    run.settle();
    run.close();
    stores.forEach(RocksStore::close);
    Folders.delete(folder);
  }

  private void publish(String stream, Row row) {
    if (stream.equals("Out")) {
      results++;
      lastResult = row;
    }
  }

  private RocksStore newStore() {
    RocksStore store = new RocksStore(folder.resolve("task" + stores.size()));
    stores.add(store);
    return store;
  }
}
