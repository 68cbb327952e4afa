package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.QuietTrigger;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.engine.window.Reading;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.engine.window.Windows;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.window.Window;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Aggregates over any window: after each step, a result for each group that it touched. */
final class WindowAggregate implements RunningOperator, WindowListener {
  private static final Comparator<Group> BY_KEY =
      (first, second) -> Arrays.compareUnsigned(first.key, second.key);

  private final Port[] ports;
  private final Row lookups;
  private final Scope arriving;
  private final Scope quiet;
  private final Scope result;
  private final Condition where;
  private final Groups groups;
  private final Contributions contributions;
  private final boolean silent;
  private final TurnCells cells;
  private final RunningWindow window;

  /** The groups touched since the task last called. */
  private final List<Group> touched = new ArrayList<>();

  /** The keys of the groups that still owe a result, if an expiry takes more than one piece. */
  private final Single<PagedMap> owing;

  WindowAggregate(Operator.Aggregate plan, OperatorContext context) {
    Window kept = Windows.of(plan.source());
    ports = plan.ports().toArray(Port[]::new);
    lookups = new Row(plan.lookups().size());
    arriving = context.newScope(1);
    arriving.setArea(Area.LOOKUP, lookups);
    quiet = new Scope(new QuietTrigger(context.trigger()), 1);
    quiet.setArea(Area.LOOKUP, lookups);
    result = context.newScope(1);
    where = context.compiler().condition(plan.where());
    groups = new Groups(plan, plan.grouping(), removal(kept, plan), Phase.TIMER, context);
    contributions = new Contributions(plan, groups, context);
    silent = Windows.expiresSilently(kept);
    cells = new TurnCells(plan, result, context);
    owing = context.state().map("o");
    window =
        new RunningWindow(
            new Reading(plan, 0, Phase.TIMER, List.of(), false, lookups), this, context);
  }

  private static Removal removal(Window window, Operator.Aggregate plan) {
    if (!Windows.losesRows(window)) {
      return Removal.NEVER;
    }
    return Windows.losesOldestFirst(window, plan.grouping().keys())
        ? Removal.OLDEST_FIRST
        : Removal.ANY_ORDER;
  }

  @Override
  public void accept(int port, Row row) {
    window.accept(ports[port], row);
    if (touched.size() == 1) {
      Group group = touched.remove(0);
      groups.publishOnly(group, result, prepareResult(group));
    } else if (!touched.isEmpty()) {
      touched.sort(BY_KEY);
      for (Group group : touched) {
        groups.add(group, result, prepareResult(group));
      }
      touched.clear();
      groups.publisher.publish();
    }
  }

  @Override
  public boolean annotate(Row row, ByteWriter note, boolean again) {
    Scope scope = again ? quiet : arriving;
    scope.setSource(0, row);
    if (!where.holds(scope)) {
      return false;
    }
    contributions.write(scope, note);
    return true;
  }

  @Override
  public void arrived(HeldRow row, boolean kept) {
    Group group = kept ? contributions.add(row, arriving) : contributions.groupOf(row);
    group.arrival = row.row();
    group.arrivalLookups = lookups.width() == 0 ? null : lookups.copy();
    touch(group);
  }

  @Override
  public void returned(HeldRow row) {
    touch(contributions.add(row, arriving));
  }

  @Override
  public void removed(HeldRow row, boolean due) {
    Group group = contributions.remove(row);
    if (!due || !silent) {
      touch(group);
    } else if (group.isEmpty()) {
      groups.endSilently(group, result);
      groups.forget(group);
    }
  }

  @Override
  public void expiryPaused() {
    for (Group group : touched) {
      group.touched = false;
      owing.edit().put(group.key, Bytes.EMPTY);
    }
    touched.clear();
  }

  @Override
  public boolean finishExpiry() {
    return cells.during(this::publishPiece);
  }

  private boolean publishPiece() {
    if (owing.get().isEmpty()) {
      touched.sort(BY_KEY);
      touched.forEach(this::publishDue);
      touched.clear();
      return true;
    }
    expiryPaused();
    for (int count = 0; count < RunningWindow.PIECE && !owing.get().isEmpty(); count++) {
      byte[] key = owing.get().first().key();
      owing.edit().remove(key);
      publishDue(groups.edit(key));
    }
    return owing.get().isEmpty();
  }

  private void publishDue(Group group) {
    endStep(group);
    groups.publishDue(group, result, group.isEmpty());
  }

  /** Puts the group's loose values in the result's scope, and says whether a row arrived in it. */
  private boolean prepareResult(Group group) {
    boolean arrival = group.arrival != null;
    if (arrival) {
      result.setSource(0, group.arrival);
      result.setArea(Area.LOOKUP, group.arrivalLookups);
    } else {
      groups.loose.read(group.newest(), result);
    }
    endStep(group);
    return arrival;
  }

  private void endStep(Group group) {
    group.touched = false;
    group.arrival = null;
    group.arrivalLookups = null;
    if (group.isEmpty()) {
      groups.forget(group);
    }
  }

  private void touch(Group group) {
    if (!group.touched) {
      group.touched = true;
      touched.add(group);
    }
  }
}
