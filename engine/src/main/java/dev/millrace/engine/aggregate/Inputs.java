package dev.millrace.engine.aggregate;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The row of values that a query's aggregates take from one of its rows. Equal arguments under the
 * same FILTER share a column, and the columns under a FILTER that does not hold are NULL.
 *
 * <p>If they are only columns of one row, each keeps its place, and that row can serve as it is.
 * Not if they are stored, since a redeploy may move the columns.
 */
final class Inputs {
  private final Map<Optional<Expression>, Run> byFilter = new LinkedHashMap<>();
  private final Run[] runs;
  private final boolean inPlace;
  private final List<Type> types = new ArrayList<>();

  /** The columns under one FILTER. */
  private record Run(
      @Nullable Condition filter, List<Expression> values, Projection projection, int first) {}

  Inputs(List<AggregateCall> calls, boolean unstored, ExpressionCompiler compiler) {
    Map<Optional<Expression>, List<Expression>> wanted = new LinkedHashMap<>();
    for (AggregateCall call : calls) {
      wanted
          .computeIfAbsent(Optional.ofNullable(call.filter()), filter -> new ArrayList<>())
          .addAll(valuesOf(call));
    }
    inPlace =
        unstored
            && wanted.keySet().stream().allMatch(Optional::isEmpty)
            && wanted.values().stream()
                .flatMap(List::stream)
                .allMatch(value -> value instanceof Expression.Field field && field.source() == 0);
    wanted.forEach(
        (filter, all) -> {
          List<Expression> values = inPlace ? inTheirPlaces(all) : all.stream().distinct().toList();
          Condition condition = filter.map(compiler::condition).orElse(null);
          byFilter.put(
              filter, new Run(condition, values, compiler.projection(values), types.size()));
          types.addAll(Expressions.types(values));
        });
    runs = byFilter.values().toArray(Run[]::new);
  }

  /** How many of its first arguments the aggregate takes even where they are NULL. */
  static int nullable(AggregateCall call) {
    return switch (call.function()) {
      case FIRST, LAST -> 1;
      case DEFINED -> call.arguments().size();
      default -> 0;
    };
  }

  List<Type> types() {
    return List.copyOf(types);
  }

  int width() {
    return types.size();
  }

  /**
   * The columns of a call's arguments, constant settings aside. If those cannot tell whether its
   * FILTER held, one more follows that is NULL where it did not.
   */
  List<Argument> of(AggregateCall call) {
    Run run = Objects.requireNonNull(byFilter.get(Optional.ofNullable(call.filter())));
    return valuesOf(call).stream()
        .map(value -> new Argument(run.first() + run.values().indexOf(value), value.type()))
        .toList();
  }

  /** The inputs of the scope's row, in that row or else in the spare one. */
  Row view(Scope scope, Row spare) {
    Row source = inPlace ? scope.source(0) : null;
    if (source != null) {
      return source;
    }
    fill(scope, spare);
    return spare;
  }

  void fill(Scope scope, Row target) {
    for (Run run : runs) {
      Condition filter = run.filter();
      if (filter == null || filter.holds(scope)) {
        run.projection().fill(scope, target, run.first());
      } else {
        for (int i = 0; i < run.values().size(); i++) {
          target.setNull(run.first() + i);
        }
      }
    }
  }

  private static List<Expression> inTheirPlaces(List<Expression> fields) {
    List<Expression> row = new ArrayList<>();
    for (Expression field : fields) {
      int column = ((Expression.Field) field).column();
      while (row.size() <= column) {
        row.add(Expression.Constant.TRUE);
      }
      row.set(column, field);
    }
    return row;
  }

  private static List<Expression> valuesOf(AggregateCall call) {
    List<Expression> values =
        new ArrayList<>(
            switch (call.function()) {
              case FIRST, LAST, PERCENTILE, APPROX_PERCENTILE, APPROX_TOP_K, STRING_AGG ->
                  call.arguments().subList(0, 1);
              default -> call.arguments();
            });
    if (call.filter() != null && values.size() == nullable(call)) {
      values.add(Expression.Constant.TRUE);
    }
    return values;
  }
}
