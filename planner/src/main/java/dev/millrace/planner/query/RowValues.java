package dev.millrace.planner.query;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.planner.bind.Globals;

/** Values that belong to a row for as long as it is kept: keys, ranks and lifetimes of windows. */
public final class RowValues {
  private RowValues() {}

  /** The expression with NOW() as the time of a source's row, which is when that row triggered. */
  public static Expression atTimeOf(Expression value, int source) {
    return Expressions.rewrite(
        value,
        node ->
            node instanceof Expression.Call call && call.function() == Builtin.NOW
                ? new Expression.RowTime(source)
                : node);
  }

  /** Whether it gives the same for a row whenever and wherever it is computed. */
  static boolean isStable(Expression value, Globals globals) {
    return !Expressions.any(value, node -> node instanceof Expression.Slot || globals.varies(node));
  }

  /** An expression over source 0 that something such as "PER" keeps with the row. */
  static Expression require(Expression value, Span span, String keeper, Globals globals) {
    Expression ofRow = atTimeOf(value, 0);
    if (!isStable(ofRow, globals)) {
      throw globals
          .problems()
          .reject(
              "not-of-row",
              span,
              keeper + " reads its row alone: no variable, subquery, PREV, FIRST, LAST or RANDOM",
              "compute the value as a column in a subquery, or in an earlier statement");
    }
    return ofRow;
  }
}
