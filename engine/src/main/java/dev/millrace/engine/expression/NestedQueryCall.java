package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.Type;

/** The node of a subquery. */
final class NestedQueryCall extends Evaluator {
  private final NestedQuery query;
  private final Evaluator[] arguments;
  private final Row values;

  NestedQueryCall(NestedQuery query, Evaluator[] arguments, Type type) {
    super(type);
    this.query = query;
    this.arguments = arguments;
    values = new Row(arguments.length);
  }

  @Override
  boolean evaluate(Scope scope) {
    for (int i = 0; i < arguments.length; i++) {
      arguments[i].fill(scope, values, i);
    }
    return load(query.evaluate(values), 0);
  }
}
