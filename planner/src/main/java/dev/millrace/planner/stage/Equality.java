package dev.millrace.planner.stage;

import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two pure values that a condition requires to be equal, and so not NULL. */
record Equality(Expression from, Expression to) {
  /** The equalities among a condition's conjuncts, each in both directions. */
  static List<Equality> in(@Nullable Expression condition) {
    List<Equality> found = new ArrayList<>();
    for (Expression conjunct : Expressions.conjuncts(condition)) {
      if (conjunct instanceof Expression.Call call
          && call.function() == Builtin.EQUAL
          && Expressions.isPure(call)) {
        Expression left = Provenance.plain(call.arguments().get(0));
        Expression right = Provenance.plain(call.arguments().get(1));
        found.add(new Equality(left, right));
        found.add(new Equality(right, left));
      }
    }
    return found;
  }
}
