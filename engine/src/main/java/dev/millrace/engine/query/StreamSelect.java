package dev.millrace.engine.query;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.Gate;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.result.Publisher;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import org.jspecify.annotations.Nullable;

/** A filter and a select list over a stream. */
final class StreamSelect implements RunningOperator {
  private final Scope scope;
  private final Condition where;
  private final @Nullable Gate gate;
  private final Publisher publisher;

  StreamSelect(Operator.Select plan, OperatorContext context) {
    scope = context.newScope(1);
    where = context.compiler().condition(plan.where());
    gate = Gate.of(plan.where());
    publisher = Publisher.of(plan.results(), context);
  }

  @Override
  public @Nullable Gate gate() {
    return gate;
  }

  @Override
  public void accept(int port, Row row) {
    scope.setSource(0, row);
    if (where.holds(scope)) {
      publisher.publishOnly(scope, true);
    }
  }
}
