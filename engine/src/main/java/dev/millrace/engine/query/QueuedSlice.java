package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.window.Slicing;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.Objects;

/**
 * Sliding slices with an aggregate that has no small state to merge, such as MEDIAN. Each row is
 * added to its group once, and waits in a queue to be taken out after its last slice.
 */
final class QueuedSlice implements RunningOperator {
  private final Slicing.ByTime slices;
  private final Groups groups;

  /** For each row its timestamp, its group's key and the arguments of the aggregates. */
  private final Single<PagedDeque> queue;

  private final TableRound round;

  /** The end of a slice that has been published, while its rows are being taken out. */
  private final Single<Long> published;

  private final SliceIntake intake;
  private final PaneClock clock;
  private final RowCodec inputs;
  private final Row leaving;
  private final ByteWriter record = new ByteWriter();

  QueuedSlice(
      Operator.Slice plan, Slicing.ByTime slices, Grouping grouping, OperatorContext context) {
    this.slices = slices;
    groups = new Groups(plan, grouping, Removal.OLDEST_FIRST, Phase.CLOSE, context);
    queue = context.state().deque("q");
    round = new TableRound(groups.table(), context.state());
    published = context.state().single("done", Codecs.LONG, () -> Long.MIN_VALUE);
    inputs = new RowCodec(groups.aggregation.inputTypes());
    leaving = new Row(groups.aggregation.inputTypes().size());
    intake = new SliceIntake(plan, context);
    TurnCells cells = new TurnCells(plan, intake.result, context);
    clock =
        new PaneClock(
            slices,
            slices::lastEnd,
            end -> !slices.hasEndAt(end) || cells.during(() -> close(end)),
            context);
  }

  @Override
  public void accept(int port, Row row) {
    if (!intake.take(row) || !clock.enter(row.time())) {
      return;
    }
    Group group = groups.edit(Bytes.EMPTY, intake.arriving);
    Row arguments = groups.inputs(intake.arriving);
    groups.aggregation.add(group.totals, arguments, group.arrivals++);
    if (groups.loose.isUsed()) {
      group.newest = groups.loose.toBytes(intake.arriving);
    }
    record.clear();
    record.writeSigned(row.time());
    record.writeBytes(group.key);
    inputs.write(arguments, record);
    queue.edit().addLast(record);
  }

  private boolean close(long end) {
    long start = Micros.plus(end, -slices.size());
    if (published.get() != end) {
      intake.bounds.set(start, end);
      if (!round.piece(this::publish)) {
        return false;
      }
      published.set(end);
    }
    long nextStart = Micros.plus(start, slices.slide());
    for (int count = 0; count < RunningWindow.PIECE; count++) {
      if (!takeOutOldest(nextStart)) {
        published.clear();
        return true;
      }
    }
    return false;
  }

  private long publish(byte[] key) {
    Group group = Objects.requireNonNull(groups.table().get(key));
    group.key = key;
    groups.publishDue(group, intake.result, true);
    return 1;
  }

  private boolean takeOutOldest(long before) {
    ByteReader oldest = queue.get().isEmpty() ? null : queue.get().first();
    if (oldest == null || oldest.readSigned() >= before) {
      return false;
    }
    Group group = groups.edit(oldest, oldest.readSize());
    inputs.read(oldest, leaving);
    queue.edit().removeFirst();
    groups.aggregation.remove(group.totals, leaving, group.arrivals - group.totals.rows());
    if (group.isEmpty()) {
      groups.aggregation.clear(group.totals);
      groups.forget(group);
    }
    return true;
  }
}
