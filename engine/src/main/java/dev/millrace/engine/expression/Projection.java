package dev.millrace.engine.expression;

import dev.millrace.model.Row;

/** A compiled list of expressions. */
public interface Projection {
  /** A new row of their values, stamped with the trigger's timestamp. */
  Row apply(Scope scope);

  /** Sets the columns of a row, from {@code firstColumn} on, to their values. */
  void fill(Scope scope, Row target, int firstColumn);
}
