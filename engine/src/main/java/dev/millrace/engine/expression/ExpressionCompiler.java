package dev.millrace.engine.expression;

import dev.millrace.model.Limits;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.UserFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles the expressions of one task or one snapshot query. What it makes is for one thread. */
@SuppressWarnings("DoNotCallSuggester")
public final class ExpressionCompiler {
  public ExpressionCompiler(List<UserFunction> functions, Limits limits) {}

  /** With no expression, a condition that always holds. */
  public Condition condition(@Nullable Expression condition) {
    throw new UnsupportedOperationException();
  }

  public Projection projection(List<Expression> expressions) {
    throw new UnsupportedOperationException();
  }

  public KeyMaker key(List<Expression> expressions) {
    throw new UnsupportedOperationException();
  }
}
