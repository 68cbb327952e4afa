package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.window.Slicing;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Sliding slices whose aggregates can be merged. A row is added to its pane alone, as to a tumbling
 * slice. The ended panes are stored apart, so that a commit between two slides does not write them.
 */
final class PanedSlice implements RunningOperator {
  private final Slicing.ByTime slices;
  private final Groups groups;
  private final OpenPane open;
  private final Table<Panes> ended;
  private final Supplier<Panes> noPanes;
  private final TableRound round;
  private final SliceIntake intake;
  private final PaneClock clock;
  private final ByteWriter buffer = new ByteWriter();
  private long openEnd = Long.MIN_VALUE;

  PanedSlice(
      Operator.Slice plan, Slicing.ByTime slices, Grouping grouping, OperatorContext context) {
    this.slices = slices;
    StateOwner state = context.state();
    groups = new Groups(plan, grouping, Phase.CLOSE, context);
    open = new OpenPane(plan, groups, context);
    ended = state.table("e", Panes.codec(groups.aggregation, state));
    noPanes = () -> new Panes(groups.aggregation, state);
    round = new TableRound(ended, state);
    intake = new SliceIntake(plan, context);
    TurnCells cells = new TurnCells(plan, intake.result, context);
    clock =
        new PaneClock(slices, slices::lastEnd, end -> cells.during(() -> endPane(end)), context);
  }

  @Override
  public void accept(int port, Row row) {
    if (intake.take(row) && clock.enter(row.time())) {
      moveTo(clock.paneEnd());
      open.add(row, intake.arriving);
    }
  }

  private void moveTo(long end) {
    if (end != openEnd) {
      openEnd = end;
      open.moveTo(end);
    }
  }

  private boolean endPane(long end) {
    moveTo(end);
    if (!round.isUnderWay() && !open.drain(this::keep)) {
      return false;
    }
    if (!slices.hasEndAt(end)) {
      return true;
    }
    long start = Micros.plus(end, -slices.size());
    intake.bounds.set(start, end);
    return round.piece(key -> publish(key, Micros.plus(start, slices.slide())));
  }

  private void keep(Group group) {
    Panes panes = ended.editOrAdd(group.key, noPanes);
    panes.add(openEnd, group.totals, buffer);
    if (group.newest != null) {
      panes.newest = group.newest;
    }
  }

  private long publish(byte[] key, long nextStart) {
    Panes panes = Objects.requireNonNull(ended.get(key));
    Group whole = new Group(panes.total());
    whole.key = key;
    whole.keyValues = panes.keyValues;
    whole.newest = panes.newest.length == 0 ? null : panes.newest;
    groups.publishDue(whole, intake.result, true);
    panes.keyValues = whole.keyValues;
    if (panes.oldestEnd() > nextStart) {
      return 1;
    }
    long turned = Objects.requireNonNull(ended.edit(key)).dropUntil(nextStart, buffer);
    if (panes.isEmpty()) {
      ended.remove(key);
    }
    return 1 + turned;
  }
}
