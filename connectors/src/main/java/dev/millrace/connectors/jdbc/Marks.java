package dev.millrace.connectors.jdbc;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Limits;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import java.util.List;

/** The values for the marks of EXECUTE STATEMENT: columns and parameters, which need no trigger. */
final class Marks implements Trigger {
  private final Projection values;
  private final Scope scope = new Scope(this, 1);

  Marks(List<Expression> parameters) {
    values = new ExpressionCompiler(List.of(), Limits.DEFAULT).projection(parameters);
  }

  Row of(Row row) {
    scope.setSource(0, row);
    return values.apply(scope);
  }

  @Override
  public long now() {
    return 0;
  }

  @Override
  public long nextRandom() {
    return 0;
  }

  @Override
  public void expressionFailed(String detail) {}

  @Override
  public void limitReached(String detail) {}
}
