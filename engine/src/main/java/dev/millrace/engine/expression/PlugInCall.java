package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.function.PlugInValues;
import dev.millrace.model.function.ScalarPlugIn;
import java.util.List;

/** A call of a scalar function that is written in Java. */
final class PlugInCall extends Evaluator {
  private final ScalarPlugIn plugIn;
  private final Evaluator[] arguments;
  private final PlugInValues values;
  private final Row given;
  private final Row result = new Row(1);

  PlugInCall(ScalarPlugIn plugIn, Evaluator[] arguments) {
    super(plugIn.returns());
    this.plugIn = plugIn;
    this.arguments = arguments;
    this.values = new PlugInValues(plugIn);
    this.given = new Row(arguments.length);
  }

  @Override
  boolean evaluate(Scope scope) {
    for (int i = 0; i < arguments.length; i++) {
      arguments[i].fill(scope, given, i);
      if (given.isNull(i)) {
        return false;
      }
    }
    List<Object> javaArguments = values.arguments(given);
    String failure = values.guard(() -> values.setResult(plugIn.apply(javaArguments), result, 0));
    if (failure != null) {
      scope.trigger().expressionFailed(failure);
      return false;
    }
    return load(result, 0);
  }
}
