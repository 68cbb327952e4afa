package dev.millrace.engine.query;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.QuietTrigger;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.Columns;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.engine.window.Reading;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.engine.window.Windows;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.state.bytes.ByteWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query without aggregates that needs its window or its earlier rows: for lookups, for the
 * arrivals that an UPDATE makes, or to tell OUTPUT ALL when a group has emptied.
 */
final class WindowSelect implements RunningOperator, WindowListener {
  private final List<Port> ports;
  private final Scope scope;
  private final Scope quiet;
  private final Condition where;
  private final KeyMaker groupBy;
  private final Publisher publisher;
  private final @Nullable GroupSizes sizes;
  private final RunningWindow window;

  WindowSelect(Operator.Select plan, OperatorContext context) {
    ports = plan.ports();
    Row lookups = new Row(plan.lookups().size());
    scope = context.newScope(1);
    scope.setArea(Area.LOOKUP, lookups);
    quiet = new Scope(new QuietTrigger(context.trigger()), 1);
    where = context.compiler().condition(plan.where());
    groupBy = context.compiler().key(plan.groupBy());
    publisher = Publisher.of(plan.results(), context);
    boolean groupsEnd = publisher.followsGroups() && Windows.losesRows(Windows.of(plan.source()));
    List<Integer> columns = groupsEnd ? Columns.of(0, plan.groupBy()) : List.of();
    sizes = groupsEnd ? new GroupSizes(plan, columns, publisher, context) : null;
    window =
        new RunningWindow(
            new Reading(plan, 0, Phase.TIMER, columns, false, lookups), this, context);
  }

  @Override
  public void accept(int port, Row row) {
    window.accept(ports.get(port), row);
    publisher.publish();
    if (sizes != null) {
      sizes.endEmptied(Integer.MAX_VALUE);
    }
  }

  @Override
  public boolean annotate(Row row, ByteWriter note, boolean again) {
    Scope reading = again ? quiet : scope;
    reading.setSource(0, row);
    if (!where.holds(reading)) {
      return false;
    }
    if (sizes != null) {
      groupBy.write(reading, note);
    }
    return true;
  }

  @Override
  public void arrived(HeldRow row, boolean kept) {
    publisher.add(scope, true);
    if (sizes != null) {
      sizes.change(row, kept ? 1 : 0);
    }
  }

  @Override
  public void returned(HeldRow row) {
    if (sizes != null) {
      sizes.change(row, 1);
    }
  }

  @Override
  public void removed(HeldRow row, boolean due) {
    if (sizes != null) {
      sizes.change(row, -1);
    }
  }

  @Override
  public boolean finishExpiry() {
    return sizes == null || sizes.endEmptied(RunningWindow.PIECE);
  }
}
