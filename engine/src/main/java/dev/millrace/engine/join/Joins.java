package dev.millrace.engine.join;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.plan.Operator;

/** Chooses the running form of a join from its plan. */
public final class Joins {
  private Joins() {}

  public static RunningOperator create(Operator.Join plan, OperatorContext context) {
    for (int source = 0; source < plan.sources().size(); source++) {
      if (plan.sources().get(source).window() == null) {
        return new StreamJoin(plan, source, context);
      }
    }
    return new WindowJoin(plan, context);
  }
}
