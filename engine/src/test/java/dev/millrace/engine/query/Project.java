package dev.millrace.engine.query;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Plan;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.state.store.ByteRanges;
import dev.millrace.state.store.MemoryStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Statements over the stream {@code S (k LONG, v LONG)}, run with stores that a test can read. */
final class Project implements AutoCloseable {
  private final List<MemoryStore> stores = new ArrayList<>();
  private final Map<String, List<Row>> published = new HashMap<>();
  private final LocalRun run;

  Project(String statements, RunOptions options, long cacheBytes) {
    String text = "CREATE INPUT STREAM S SCHEMA (k LONG, v LONG);" + statements;
    Plan plan =
        Stager.plan(
            Compiler.compile(ProjectText.of("test", text), Target.CASE).program(), Layout.of(1));
    run =
        new LocalRun(
            plan,
            options.storedIn(this::newStore, cacheBytes),
            (stream, row) -> published(stream).add(row));
  }

  void send(long time, long key, long value) {
    Row row = new Row(2);
    row.setLong(0, key);
    row.setLong(1, value);
    row.setTime(time);
    run.offer(0, 0, row, null);
  }

  /** Takes the rows sent so far, moves the clock and commits. */
  void reach(long time) {
    run.heartbeat(time);
    run.settle();
    run.commit();
  }

  List<Row> published(String stream) {
    return published.computeIfAbsent(stream, name -> new ArrayList<>());
  }

  /** The size of the operators' committed state, without the tasks' own records. */
  long storedBytes() {
    long bytes = 0;
    for (MemoryStore store : stores) {
      try (ByteRanges.Cursor cursor = store.scan(new byte[] {1}, new byte[] {2})) {
        while (cursor.next()) {
          bytes += cursor.key().length + cursor.value().length;
        }
      }
    }
    return bytes;
  }

  @Override
  public void close() {
    run.close();
  }

  private MemoryStore newStore() {
    MemoryStore store = new MemoryStore();
    stores.add(store);
    return store;
  }
}
