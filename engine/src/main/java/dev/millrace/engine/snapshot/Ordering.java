package dev.millrace.engine.snapshot;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One of the tables that hold all the rows of a PUBLIC window. A row's key there begins with the
 * values of {@code key}. Every table has the whole row, so a query reads one range and is done.
 */
record Ordering(String table, List<Expression> key) {
  /** First by the window's PER, and then one for each INDEXCOLUMNS column. */
  static List<Ordering> of(Operator.Publish plan, Schema schema) {
    Window window = Objects.requireNonNull(plan.source().window());
    List<Ordering> orderings =
        new ArrayList<>(List.of(new Ordering(PublishedWindow.ROWS, window.per())));
    for (int column : plan.indexColumns().stream().distinct().toList()) {
      Expression field = new Expression.Field(0, column, schema.column(column).type());
      if (window.per().indexOf(field) != 0) {
        List<Expression> key = new ArrayList<>(List.of(field));
        key.addAll(window.per());
        orderings.add(new Ordering("by" + column, key));
      }
    }
    return orderings;
  }
}
