package dev.millrace.engine.query;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.bytes.Bytes;

/** Aggregates over KEEP EVERY n ROWS where PER is GROUP BY. It counts rows, and stores none. */
final class BatchAggregate implements RunningOperator {
  private final long capacity;
  private final Scope scope;
  private final Condition where;
  private final Groups groups;

  BatchAggregate(Operator.Aggregate plan, long capacity, OperatorContext context) {
    this.capacity = capacity;
    scope = context.newScope(1);
    where = context.compiler().condition(plan.where());
    groups = new Groups(plan, plan.grouping(), Phase.TIMER, context);
  }

  @Override
  public void accept(int port, Row row) {
    scope.setSource(0, row);
    Group group = groups.edit(Bytes.EMPTY, scope);
    boolean lostRows = false;
    if (group.arrivals == capacity) {
      lostRows = !group.isEmpty();
      groups.aggregation.clear(group.totals);
      group.arrivals = 0;
    }
    if (where.holds(scope)) {
      groups.accumulate(group, scope);
      groups.publishOnly(group, scope, true);
    } else {
      group.arrivals++;
      if (lostRows) {
        scope.setSource(0, null);
        groups.publishOnly(group, scope, false);
      }
    }
  }
}
