package dev.millrace.engine.aggregate;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.state.CacheBudget;
import dev.millrace.state.Codec;
import dev.millrace.state.StateOwner;
import dev.millrace.state.StateSpace;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.store.MemoryStore;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates of one query, for all its groups and one thread.
 *
 * <p>A group is a part of some stored value, as a {@code PagedDeque} is: its holder writes it, is
 * edited whenever it changes, and removes all its rows or {@link #clear}s it before dropping it.
 */
public final class Aggregation implements Codec<Accumulators> {
  private final Inputs inputs;
  private final Layout layout;
  private final Feed[] feeds;
  private final Accumulator.Reading[] readings;
  private final boolean usesAge;
  private final RoutineResults routines;
  private final Place place = new Place();
  private final Row ownInputs;

  /** Where its groups are, if no task has them. Its list of edits grows until it is trimmed. */
  private @Nullable StateSpace ownSpace;

  public Aggregation(List<AggregateCall> calls, Removal removal, OperatorContext context) {
    this(calls, removal, context.compiler(), context.trigger(), context.state());
  }

  public Aggregation(
      List<AggregateCall> calls,
      Removal removal,
      ExpressionCompiler compiler,
      Trigger trigger,
      StateOwner state) {
    this(calls, new Inputs(calls, false, compiler), removal, compiler, trigger, state);
  }

  private Aggregation(
      List<AggregateCall> calls,
      Inputs inputs,
      Removal removal,
      ExpressionCompiler compiler,
      Trigger trigger,
      StateOwner state) {
    this.inputs = inputs;
    ownInputs = new Row(inputs.width());
    layout = new Layout(state);
    routines = new RoutineResults(compiler, trigger, state);
    Feeds chosen = new Feeds(layout, removal, compiler.limits(), routines);
    readings = new Accumulator.Reading[calls.size()];
    for (int i = 0; i < readings.length; i++) {
      AggregateCall call = calls.get(i);
      readings[i] =
          chosen.reading(
              RoutineResults.whole(call),
              inputs.of(call),
              new Failures(call.function().name(), trigger));
      routines.bind(call, i);
    }
    feeds = chosen.all();
    usesAge = chosen.usesAge();
  }

  /** For rows that never leave, and whose inputs nobody stores. */
  public static Aggregation ofArrivals(List<AggregateCall> calls, OperatorContext context) {
    ExpressionCompiler compiler = context.compiler();
    return new Aggregation(
        calls,
        new Inputs(calls, true, compiler),
        Removal.NEVER,
        compiler,
        context.trigger(),
        context.state());
  }

  /**
   * For finite sets of rows, added oldest first, whose groups are never stored. If it is kept, each
   * group must be cleared when it has been read.
   */
  public static Aggregation onHeap(
      List<AggregateCall> calls, ExpressionCompiler compiler, Trigger trigger) {
    StateSpace unbounded = new StateSpace(new MemoryStore(), new CacheBudget(Long.MAX_VALUE / 4));
    Aggregation aggregation =
        new Aggregation(calls, Removal.NEVER, compiler, trigger, unbounded.owner("heap"));
    aggregation.ownSpace = unbounded;
    return aggregation;
  }

  public List<Type> inputTypes() {
    return inputs.types();
  }

  /** Evaluates the arguments and FILTERs for the scope's rows. */
  public Row inputs(Scope scope) {
    Row row = new Row(inputs.width());
    inputs.fill(scope, row);
    return row;
  }

  /** The same into a row that the caller uses again: no group keeps a row that it is given. */
  public void fillInputs(Scope scope, Row target) {
    inputs.fill(scope, target);
  }

  /** Whether sequences, ages and ranks matter. If not, any will do. */
  public boolean usesAge() {
    return usesAge;
  }

  public Accumulators newGroup() {
    return layout.newGroup();
  }

  /** Adds a row. Its sequence is greater than that of every older row of the group. */
  public void add(Accumulators group, Row row, long sequence) {
    add(group, row, place.at(sequence));
  }

  /** The same for the scope's row, where its inputs are not needed again. */
  public void add(Accumulators group, Scope scope, long sequence) {
    add(group, inputs.view(scope, ownInputs), place.at(sequence));
  }

  /**
   * Adds a row whose place takes more than a number. Ages and ranks compare unsigned, and none is
   * equal to, or a prefix of, another's in the group.
   *
   * @param rank orders the rows from FIRST to LAST, under {@link Removal#ANY_ORDER}
   */
  public void add(Accumulators group, Row row, byte[] age, byte[] rank) {
    add(group, row, place.at(age, rank));
  }

  private void add(Accumulators group, Row row, Place at) {
    group.rows++;
    for (Feed feed : feeds) {
      if (feed.takes(row)) {
        feed.accumulator.add(group, row, at);
      }
    }
  }

  /**
   * Adds the rows of another group, which stays as it is, as if they came after the group's own.
   * Rows must never leave, and every call must be one that {@link AggregateCall#merges()}.
   */
  public void merge(Accumulators group, Accumulators newer) {
    group.rows += newer.rows;
    for (Feed feed : feeds) {
      ((Mergeable) feed.accumulator).merge(group, newer);
    }
  }

  /** Removes a row, given as it was added. */
  public void remove(Accumulators group, Row row, long sequence) {
    remove(group, row, place.at(sequence));
  }

  public void remove(Accumulators group, Row row, byte[] age, byte[] rank) {
    remove(group, row, place.at(age, rank));
  }

  private void remove(Accumulators group, Row row, Place at) {
    group.rows--;
    for (Feed feed : feeds) {
      if (feed.takes(row)) {
        feed.accumulator.remove(group, row, at);
      }
    }
  }

  /** Whether a group can have several results, or none, as it can with an aggregate in SQL. */
  public boolean returnsRows() {
    return routines.isUsed();
  }

  /** Moves the target on to the group's next result, and says whether there is one. */
  public boolean nextResults(Row target) {
    return routines.isUsed() && routines.next(target);
  }

  /** What orders the current result among those of a timer, given what orders its group. */
  public byte[] order(byte[] ofGroup) {
    return routines.isUsed()
        ? Bytes.concat(
            ofGroup, ByteBuffer.allocate(Integer.BYTES).putInt(routines.ordinal()).array())
        : ofGroup;
  }

  /**
   * Sets the first columns of the target to the aggregates, in the order of the calls, and says
   * whether the group has a result. {@link #nextResults} gives any others.
   */
  public boolean results(Accumulators group, Row target) {
    for (int i = 0; i < readings.length; i++) {
      target.setNull(i);
      readings[i].read(group, target, i);
    }
    return !routines.isUsed() || routines.first(group, target);
  }

  /** Removes all rows, and with them all that the group has in the store. */
  public void clear(Accumulators group) {
    layout.clear(group);
    if (ownSpace != null) {
      ownSpace.trim();
    }
  }

  @Override
  public void write(Accumulators group, ByteWriter out) {
    layout.write(group, out);
  }

  @Override
  public Accumulators read(ByteReader in) {
    return layout.read(in);
  }

  @Override
  public long heapBytes(Accumulators group) {
    return layout.heapBytes(group);
  }

  @Override
  public boolean isEmpty(Accumulators group) {
    return group.rows == 0;
  }
}
