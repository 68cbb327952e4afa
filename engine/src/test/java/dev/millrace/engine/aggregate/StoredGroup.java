package dev.millrace.engine.aggregate;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Limits;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.state.CacheBudget;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.StateSpace;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.store.MemoryStore;
import java.util.ArrayList;
import java.util.List;

/** One group in a store, held as an operator would hold it. */
final class StoredGroup implements Trigger {
  final MemoryStore store = new MemoryStore();
  final List<String> failures = new ArrayList<>();
  private final List<AggregateCall> calls;
  private final Removal removal;
  private final ExpressionCompiler compiler = new ExpressionCompiler(List.of(), Limits.DEFAULT);
  private final Scope scope = new Scope(this, 1);
  private StateSpace space;
  private Aggregation aggregation;
  private Single<Accumulators> group;

  StoredGroup(List<AggregateCall> calls, Removal removal) {
    this.calls = calls;
    this.removal = removal;
    open();
  }

  void add(Row row, long sequence) {
    aggregation.add(group.edit(), inputs(row), aggregation.usesAge() ? sequence : 0);
    space.trim();
  }

  void remove(Row row, long sequence) {
    aggregation.remove(group.edit(), inputs(row), aggregation.usesAge() ? sequence : 0);
    space.trim();
  }

  /** Adds rows by way of a group of their own. */
  void merge(List<Row> rows) {
    Accumulators newer = aggregation.newGroup();
    rows.forEach(row -> aggregation.add(newer, inputs(row), 0));
    aggregation.merge(group.edit(), newer);
  }

  void clear() {
    aggregation.clear(group.edit());
  }

  Row results() {
    Row results = new Row(calls.size());
    aggregation.results(group.get(), results);
    return results;
  }

  /** The results of another group, on the heap, that has only ever had these rows. */
  Row resultsOver(List<Row> rows) {
    Aggregation onHeap = Aggregation.onHeap(calls, compiler, this);
    Accumulators fresh = onHeap.newGroup();
    rows.forEach(row -> onHeap.add(fresh, inputs(row), 0));
    Row results = new Row(calls.size());
    onHeap.results(fresh, results);
    return results;
  }

  /** What every commit writes for the group, pages aside. */
  int storedBytes() {
    ByteWriter out = new ByteWriter();
    aggregation.write(group.get(), out);
    return out.size();
  }

  void restart() {
    space.flush();
    space.close();
    open();
  }

  private void open() {
    space = new StateSpace(store, new CacheBudget(1 << 20));
    StateOwner owner = space.owner("query");
    aggregation = new Aggregation(calls, removal, compiler, this, owner);
    group = owner.single("group", aggregation, aggregation::newGroup);
  }

  private Row inputs(Row row) {
    scope.setSource(0, row);
    return aggregation.inputs(scope);
  }

  @Override
  public long now() {
    return 0;
  }

  @Override
  public long nextRandom() {
    throw new AssertionError("no argument is random");
  }

  @Override
  public void expressionFailed(String detail) {
    failures.add(detail);
  }

  @Override
  public void limitReached(String detail) {
    throw new AssertionError(detail);
  }
}
