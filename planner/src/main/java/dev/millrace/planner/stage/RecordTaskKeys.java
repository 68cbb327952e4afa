package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import java.util.List;
import java.util.function.Function;

/** Tells each PUBLIC window how its rows are spread, so that a query on that key asks one task. */
final class RecordTaskKeys {
  private RecordTaskKeys() {}

  static Program apply(Program program, Function<Operator, List<Expression>> taskKey) {
    List<Operator> operators =
        program.operators().stream()
            .map(
                operator ->
                    operator instanceof Operator.Publish publish
                        ? new Operator.Publish(
                            publish.id(),
                            publish.window(),
                            publish.source(),
                            publish.indexColumns(),
                            taskKey.apply(publish))
                        : operator)
            .toList();
    return Routes.withOperators(program, operators);
  }
}
