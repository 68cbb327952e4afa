package dev.millrace.engine.join;

import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.OutputClause;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lists the expressions of a join's plan. */
final class JoinExpressions {
  private JoinExpressions() {}

  static Stream<Expression> all(Operator.Join plan) {
    Grouping grouping = plan.grouping();
    OutputClause output = plan.results().output();
    return Stream.of(
            ofEachRow(plan),
            plan.sources().stream().flatMap(source -> source.calledWith().stream()),
            plan.results().selection().expressions(),
            Stream.ofNullable(grouping == null ? null : grouping.having()),
            output == null ? Stream.<Expression>empty() : output.per().stream())
        .flatMap(Function.identity());
  }

  /** Those that decide whether a joined row exists, and what it adds to which group. */
  static Stream<Expression> ofEachRow(Operator.Join plan) {
    Grouping grouping = grouping(plan);
    return Stream.of(
            plan.links().stream().flatMap(link -> Stream.ofNullable(link.on())),
            Stream.ofNullable(plan.where()),
            grouping.keys().stream(),
            grouping.aggregates().stream().flatMap(JoinExpressions::inputs))
        .flatMap(Function.identity());
  }

  /** The plan's grouping, or else its GROUP BY with no aggregates. */
  static Grouping grouping(Operator.Join plan) {
    Grouping grouping = plan.grouping();
    return grouping != null ? grouping : new Grouping(plan.groupBy(), List.of(), null);
  }

  private static Stream<Expression> inputs(AggregateCall call) {
    return Stream.concat(call.arguments().stream(), Stream.ofNullable(call.filter()));
  }
}
