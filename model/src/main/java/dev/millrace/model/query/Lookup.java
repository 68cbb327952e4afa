package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import java.util.List;

/**
 * A PREV, or a FIRST or LAST that reads the current row's window. Lookup {@code i} of an operator
 * fills LOOKUP slot {@code i}.
 *
 * @param value reads the row of its source as source 0
 * @param per what PREV counts within, over source 0; FIRST and LAST use the window's PER
 */
public record Lookup(Kind kind, int source, Expression value, int offset, List<Expression> per) {
  /** The function. */
  public enum Kind {
    PREV,
    FIRST,
    LAST
  }
}
