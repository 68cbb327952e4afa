package dev.millrace.engine.snapshot;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;

/** Keeps the rows of a PUBLIC window in the store, laid out for snapshot queries. */
@SuppressWarnings("DoNotCallSuggester")
public final class PublishedWindow implements RunningOperator {
  public PublishedWindow(Operator.Publish plan, OperatorContext context) {}

  @Override
  public void accept(int port, Row row) {
    throw new UnsupportedOperationException();
  }
}
