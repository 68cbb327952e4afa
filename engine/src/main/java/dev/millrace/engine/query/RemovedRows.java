package dev.millrace.engine.query;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.Columns;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.engine.window.Reading;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.engine.window.Windows;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** INSERT REMOVED: publishes the rows that leave a window, oldest first. */
final class RemovedRows implements RunningOperator, WindowListener {
  private final List<Port> ports;
  private final Scope scope;
  private final Projection items;
  private final Outlet outlet;
  private final RunningWindow window;

  /** The rows that the delivered row has removed so far. */
  private final List<Leaving> leaving = new ArrayList<>();

  private record Leaving(long id, Row result) {}

  RemovedRows(Operator.Removed plan, OperatorContext context) {
    ports = plan.ports();
    scope = context.newScope(1);
    items = context.compiler().projection(plan.items());
    outlet = context.outlet(plan.into());
    boolean timed = Windows.of(plan.source()).lifetime() != null;
    window =
        new RunningWindow(
            new Reading(plan, 0, Phase.TIMER, Columns.of(0, plan.items()), timed), this, context);
  }

  @Override
  public void accept(int port, Row row) {
    window.accept(ports.get(port), row);
    leaving.sort(Comparator.comparingLong(Leaving::id));
    for (int i = 0; i < leaving.size(); i++) {
      outlet.publish(leaving.get(i).result(), i);
    }
    leaving.clear();
  }

  @Override
  public void arrived(HeldRow row, boolean kept) {}

  @Override
  public void returned(HeldRow row) {}

  @Override
  public void removed(HeldRow row, boolean due) {
    scope.setSource(0, row.row());
    Row result = items.apply(scope);
    if (due) {
      outlet.publish(result, row.age());
    } else {
      leaving.add(new Leaving(row.id(), result));
    }
  }
}
