package dev.millrace.engine.source;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;

/** INSERT WHEN: each row takes the first arm whose condition is true. */
public final class BranchOperator implements RunningOperator {
  private record Arm(Condition condition, Projection items, Outlet outlet) {}

  private final Scope scope;
  private final Arm[] arms;

  public BranchOperator(Operator.Branch plan, OperatorContext context) {
    scope = context.newScope(1);
    arms =
        plan.arms().stream()
            .map(
                arm ->
                    new Arm(
                        context.compiler().condition(arm.condition()),
                        context.compiler().projection(arm.items()),
                        context.outlet(arm.into())))
            .toArray(Arm[]::new);
  }

  @Override
  public void accept(int port, Row row) {
    scope.setSource(0, row);
    for (Arm arm : arms) {
      if (arm.condition().holds(scope)) {
        arm.outlet().publish(arm.items().apply(scope), 0);
        return;
      }
    }
  }
}
