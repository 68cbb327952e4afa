package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Limits;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.UserFunction;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes expressions, with the engine's compiler, as boxed values. */
final class Evaluator implements Trigger {
  private final ExpressionCompiler compiler;
  private final IdentityHashMap<Expression, Projection> compiled = new IdentityHashMap<>();
  private long now;

  Evaluator(List<UserFunction> functions) {
    compiler = new ExpressionCompiler(functions, Limits.DEFAULT);
  }

  void setNow(long time) {
    now = time;
  }

  Scope scope(@Nullable Row... sources) {
    Scope scope = new Scope(this, sources.length);
    for (int source = 0; source < sources.length; source++) {
      scope.setSource(source, sources[source]);
    }
    return scope;
  }

  @Nullable Object value(Expression expression, Scope scope) {
    return compiled
        .computeIfAbsent(expression, each -> compiler.projection(List.of(each)))
        .apply(scope)
        .boxed(0, expression.type());
  }

  boolean holds(@Nullable Expression condition, Scope scope) {
    return condition == null || Boolean.TRUE.equals(value(condition, scope));
  }

  Key key(List<Expression> expressions, Scope scope) {
    List<@Nullable Object> values = new ArrayList<>();
    expressions.forEach(expression -> values.add(value(expression, scope)));
    return new Key(values);
  }

  Row row(List<Expression> expressions, Scope scope) {
    return key(expressions, scope).toRow(expressions).at(now);
  }

  @Override
  public long now() {
    return now;
  }

  /** Not the engine's number, which depends on a position: such programs cannot be compared. */
  @Override
  public long nextRandom() {
    return now * 0x9E3779B97F4A7C15L;
  }

  @Override
  public void expressionFailed(String detail) {}

  @Override
  public void limitReached(String detail) {
    throw new IllegalStateException(detail);
  }
}
