package dev.millrace.api.query;

import dev.millrace.api.query.Formula.Level;
import java.util.List;

/** True, false or NULL for a row. A filter passes the row only if it is true. */
public final class Condition extends Expression {
  Condition(Formula formula) {
    super(formula);
  }

  public Condition and(Condition other) {
    return new Condition(formula.infix(Level.AND, "AND", other.formula));
  }

  public Condition or(Condition other) {
    return new Condition(formula.infix(Level.OR, "OR", other.formula));
  }

  public Condition negate() {
    return new Condition(Formula.compose(Level.NOT, "NOT %s", List.of(formula.above(Level.TEST))));
  }

  /** As one of the conjuncts of a WHERE or ON. */
  String conjunct() {
    return formula.atLeast(Level.AND).text().apply("");
  }
}
