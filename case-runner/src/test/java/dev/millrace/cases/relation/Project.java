package dev.millrace.cases.relation;

import dev.millrace.engine.database.Databases;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.snapshot.Snapshots;
import dev.millrace.model.Answer;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Limits;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Input;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A program compiled and run without a broker, whose rows are lists of boxed values. */
final class Project implements AutoCloseable {
  private final Plan plan;
  private final LocalRun run;
  private final List<MemoryStore> stores = new ArrayList<>();
  private final Map<String, List<Row>> published = new HashMap<>();

  Project(String text, int partitions, RunOptions options) {
    plan =
        Stager.plan(
            Compiler.compile(ProjectText.of("test", text), Target.CASE).program(),
            Layout.of(partitions));
    run =
        new LocalRun(
            plan,
            options.storedIn(this::newStore, options.cacheBytes()),
            (stream, row) -> published.computeIfAbsent(stream, s -> new ArrayList<>()).add(row));
  }

  void offer(String stream, long second, @Nullable Object... values) {
    List<Input> inputs = plan.program().inputs();
    int input = inputs.stream().map(Input::name).toList().indexOf(stream);
    Schema schema = inputs.get(input).schema();
    Row row = new Row(schema.size());
    row.setTime(second * Micros.PER_SECOND);
    for (int column = 0; column < values.length; column++) {
      row.setBoxed(column, schema.column(column).type(), values[column]);
    }
    run.offer(input, run.partitionOf(input, row), row, null);
  }

  /** Moves the clock, lets all go quiet, and commits. */
  void reach(long second) {
    run.heartbeat(second * Micros.PER_SECOND);
    run.settle();
    run.commit();
  }

  /** Each row begins with its timestamp in whole seconds. */
  List<List<@Nullable Object>> published(String stream) {
    Schema schema =
        stream.equals(ErrorStream.NAME)
            ? ErrorStream.SCHEMA
            : plan.program().channel(stream).schema();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Row row : published.getOrDefault(stream, List.of())) {
      List<@Nullable Object> values = values(row, schema);
      values.add(0, row.time() / Micros.PER_SECOND);
      rows.add(values);
    }
    return rows;
  }

  List<List<@Nullable Object>> query(String sql) {
    return query(sql, this::open, Limits.DEFAULT);
  }

  List<List<@Nullable Object>> query(String sql, CommittedState state, Limits limits) {
    Answer answer =
        Snapshots.run(
            Compiler.snapshot(plan.program(), sql, List.of()),
            plan,
            state,
            limits,
            Databases.NONE,
            0);
    return answer.rows().stream().map(row -> values(row, answer.schema())).toList();
  }

  /** As {@link CommittedState#open}. */
  List<ByteRanges.Cursor> open(int stage, int task, List<CommittedState.Range> ranges) {
    int before = IntStream.range(0, stage).map(each -> plan.stages().get(each).tasks()).sum();
    MemoryStore store = stores.get(before + task);
    return ranges.stream().map(range -> store.scan(range.from(), range.to())).toList();
  }

  long storedBytes() {
    long bytes = 0;
    for (MemoryStore store : stores) {
      try (ByteRanges.Cursor cursor = store.scan(new byte[0], new byte[] {-1})) {
        while (cursor.next()) {
          bytes += cursor.key().length + cursor.value().length;
        }
      }
    }
    return bytes;
  }

  /** Whether a task has a timer set for the operator that publishes a stream. */
  boolean isPending(String stream) {
    return run.pending().stream()
        .anyMatch(
            timer -> plan.program().operator(timer.operator()).destinations().contains(stream));
  }

  int storedEntries() {
    return stores.stream().mapToInt(MemoryStore::size).sum();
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

  private static List<@Nullable Object> values(Row row, Schema schema) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      values.add(row.boxed(column, schema.column(column).type()));
    }
    return values;
  }
}
