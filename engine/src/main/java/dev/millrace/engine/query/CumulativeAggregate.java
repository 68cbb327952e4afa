package dev.millrace.engine.query;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.Windows;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Lifetime;
import org.jspecify.annotations.Nullable;

/** Aggregates over all rows so far, or since the last boundary. It stores no row. */
final class CumulativeAggregate implements RunningOperator {
  private final Scope scope;
  private final Condition where;
  private final Groups groups;
  private final PeriodGroups current;
  private final @Nullable Period period;

  CumulativeAggregate(Operator.Aggregate plan, OperatorContext context) {
    scope = context.newScope(1);
    where = context.compiler().condition(plan.where());
    groups = new Groups(plan, plan.grouping(), Phase.TIMER, context);
    current = new PeriodGroups(groups);
    if (Windows.of(plan.source()).lifetime() instanceof Lifetime.Jumping jumping) {
      period = new Period(jumping.boundaries(), Phase.TIMER, this::clear, context);
      current.moveTo(period.end());
    } else {
      period = null;
    }
  }

  @Override
  public void accept(int port, Row row) {
    scope.setSource(0, row);
    if (!where.holds(scope)) {
      return;
    }
    if (period != null) {
      if (period.moveTo(row.time())) {
        current.moveTo(period.end());
      }
      period.open();
    }
    Group group = current.edit(scope);
    groups.accumulate(group, scope);
    groups.publishOnly(group, scope, true);
  }

  private boolean clear() {
    return current.drain(group -> groups.endSilently(group, scope));
  }
}
