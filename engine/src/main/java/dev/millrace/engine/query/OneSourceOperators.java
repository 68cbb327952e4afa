package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.Twins;
import dev.millrace.engine.window.Windows;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Window;
import java.util.Set;

/** Chooses the running form of each operator that reads one source, from its plan. */
public final class OneSourceOperators {
  private OneSourceOperators() {}

  public static RunningOperator select(Operator.Select plan, OperatorContext context) {
    return plan.source().window() == null && plan.lookups().isEmpty()
        ? new StreamSelect(plan, context)
        : new WindowSelect(plan, context);
  }

  public static RunningOperator aggregate(Operator.Aggregate plan, OperatorContext context) {
    Window window = Windows.of(plan.source());
    if (plan.lookups().isEmpty()) {
      if (Windows.losesAllOrNothing(window)) {
        return new CumulativeAggregate(plan, context);
      }
      if (window.capacity() instanceof Capacity.Rows rows
          && window.lifetime() == null
          && window.edits().isEmpty()
          && Set.copyOf(window.per()).equals(Set.copyOf(plan.grouping().keys()))
          && !Twins.exist(plan, 0, context)) {
        return rows.jumping()
            ? new BatchAggregate(plan, rows.count(), context)
            : new RecentRowsAggregate(plan, rows.count(), context);
      }
    }
    return new WindowAggregate(plan, context);
  }

  public static RunningOperator removed(Operator.Removed plan, OperatorContext context) {
    return plan.changes() ? new ChangedRows(plan, context) : new RemovedRows(plan, context);
  }
}
