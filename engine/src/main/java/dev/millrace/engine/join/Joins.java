package dev.millrace.engine.join;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.plan.Operator;

/** Chooses the running form of a join from its plan. */
@SuppressWarnings("DoNotCallSuggester")
public final class Joins {
  private Joins() {}

  public static RunningOperator create(Operator.Join plan, OperatorContext context) {
    throw new UnsupportedOperationException();
  }
}
