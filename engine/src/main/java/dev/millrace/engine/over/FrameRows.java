package dev.millrace.engine.over;

import dev.millrace.engine.aggregate.Accumulators;
import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.Timer;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Frame;
import dev.millrace.state.Deadlines;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The partitions of one OVER clause. A row leaves when a later row of its partition no longer
 * covers it, so no result depends on a timer. The timer only frees the partitions of a RANGE that
 * have gone quiet.
 */
final class FrameRows {
  private final Frame frame;
  private final long slide;
  private final int[] slots;
  private final KeyMaker keys;
  private final Aggregation aggregation;
  private final RowCodec codec;
  private final Table<Partition> partitions;
  private final Supplier<Partition> newPartition;

  /** For each partition of a RANGE that has rows, one time before which it cannot be empty. */
  private final Deadlines quiet;

  private final Timer timer;

  /** Whether a WINDOW AGGREGATE follows the frame. Its tables outlive any quiet spell. */
  private final boolean followed;

  /** Whether it need only count its rows, since each aggregate keeps all of them for itself. */
  private final boolean counted;

  private final Row inputs;
  private final Row leaving;
  private final Row values;
  private final ByteWriter key = new ByteWriter();
  private final ByteWriter record = new ByteWriter();
  private Accumulators current;

  /** For the calls in these slots. {@code number} tells it from the query's other frames. */
  FrameRows(
      Operator.Over plan, Frame frame, List<Integer> slots, int number, OperatorContext context) {
    this.frame = frame;
    this.slots = slots.stream().mapToInt(Integer::intValue).toArray();
    slide = plan.slide();
    followed =
        slots.stream()
            .map(slot -> plan.calls().get(slot).aggregate().routine())
            .anyMatch(use -> use != null && use.incremental());
    counted =
        frame.reach() == Frame.Reach.ROWS
            && slots.stream()
                .map(slot -> plan.calls().get(slot).aggregate())
                .allMatch(FrameRows::keepsEveryRow);
    keys = context.compiler().key(frame.partitionBy());

    StateOwner state = context.state().part("f" + number);
    aggregation =
        new Aggregation(
            slots.stream().map(slot -> plan.calls().get(slot).aggregate()).toList(),
            frame.reach() == Frame.Reach.UNLIMITED ? Removal.NEVER : Removal.OLDEST_FIRST,
            context.compiler(),
            context.trigger(),
            state);
    codec = new RowCodec(aggregation.inputTypes());
    inputs = new Row(aggregation.inputTypes().size());
    leaving = new Row(aggregation.inputTypes().size());
    values = new Row(slots.size());
    current = aggregation.newGroup();

    partitions = state.table("g", Partition.codec(aggregation, state));
    newPartition = () -> new Partition(aggregation.newGroup(), state.newDeque(), 0);
    quiet = state.deadlines("d");
    timer = context.timer(Phase.DROP, 1 + number, this::freeQuiet);
    timer.set(quiet.earliest());
  }

  /** Takes the scope's row. It says whether SLIDE lets it give a result. */
  boolean add(Scope scope, long time) {
    key.clear();
    keys.write(scope, key);
    Partition partition = partitions.editOrAdd(key, newPartition);
    if (frame.reach() == Frame.Reach.RANGE && partition.rows.isEmpty() && !followed) {
      watch(key.toBytes(), time);
    }
    if (counted && partition.arrivals > frame.preceding()) {
      aggregation.remove(partition.totals, leaving, partition.arrivals - frame.preceding() - 1);
    }
    while (!counted && !partition.rows.isEmpty() && isOldestDue(partition, time)) {
      removeOldest(partition);
    }

    aggregation.fillInputs(scope, inputs);
    aggregation.add(partition.totals, inputs, partition.arrivals++);
    if (frame.reach() != Frame.Reach.UNLIMITED && !counted) {
      keep(partition, time);
    }
    current = partition.totals;
    return slide == 1 || partition.arrivals % slide == 0;
  }

  /** Fills its slots with the first result for the latest row, and says whether there is one. */
  boolean results(Row results) {
    return aggregation.results(current, values) && fill(results);
  }

  boolean nextResults(Row results) {
    return aggregation.nextResults(values) && fill(results);
  }

  private boolean fill(Row results) {
    for (int i = 0; i < slots.length; i++) {
      results.copy(slots[i], values, i);
    }
    return true;
  }

  private static boolean keepsEveryRow(AggregateCall call) {
    return call.routine() != null
        && call.routine().incremental()
        && call.filter() == null
        && !call.distinct();
  }

  private boolean isOldestDue(Partition partition, long time) {
    return frame.reach() == Frame.Reach.ROWS
        ? partition.rows.size() > frame.preceding()
        : dueAt(partition.rows.first().readLong()) <= time;
  }

  private void keep(Partition partition, long time) {
    record.clear();
    if (frame.reach() == Frame.Reach.RANGE) {
      record.writeLong(time);
    }
    codec.write(inputs, record);
    partition.rows.addLast(record);
  }

  private void removeOldest(Partition partition) {
    ByteReader oldest = partition.rows.first();
    if (frame.reach() == Frame.Reach.RANGE) {
      oldest.skip(Long.BYTES);
    }
    codec.read(oldest, leaving);
    aggregation.remove(partition.totals, leaving, partition.arrivals - partition.rows.size());
    partition.rows.removeFirst();
  }

  /** The first instant whose RANGE does not cover a row of this time. */
  private long dueAt(long time) {
    return Micros.plus(Micros.plus(time, frame.preceding()), 1);
  }

  private void watch(byte[] partitionKey, long newest) {
    quiet.add(dueAt(newest), partitionKey, Bytes.EMPTY);
    timer.setNoLaterThan(dueAt(newest));
  }

  private void freeQuiet(long time) {
    for (int count = 0; count < RunningWindow.PIECE && quiet.earliest() <= time; count++) {
      byte[] due = Objects.requireNonNull(quiet.poll(time)).key();
      Partition partition = Objects.requireNonNull(partitions.edit(due));
      long newest = partition.rows.last().readLong();
      if (dueAt(newest) > time) {
        watch(due, newest);
        continue;
      }

      partition.rows.clear();
      aggregation.clear(partition.totals);
      // SLIDE counts on through a quiet spell.
      if (partition.arrivals % slide == 0) {
        partitions.remove(due);
      }
    }
    timer.set(quiet.earliest());
  }
}
