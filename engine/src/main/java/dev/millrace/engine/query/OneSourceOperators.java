package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.plan.Operator;

/** Chooses the running form of each operator that reads one source, from its plan. */
@SuppressWarnings("DoNotCallSuggester")
public final class OneSourceOperators {
  private OneSourceOperators() {}

  public static RunningOperator select(Operator.Select plan, OperatorContext context) {
    throw new UnsupportedOperationException();
  }

  public static RunningOperator aggregate(Operator.Aggregate plan, OperatorContext context) {
    throw new UnsupportedOperationException();
  }

  public static RunningOperator slice(Operator.Slice plan, OperatorContext context) {
    throw new UnsupportedOperationException();
  }

  public static RunningOperator removed(Operator.Removed plan, OperatorContext context) {
    throw new UnsupportedOperationException();
  }
}
