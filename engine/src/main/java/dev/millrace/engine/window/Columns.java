package dev.millrace.engine.window;

import dev.millrace.model.expression.Expression;
import dev.millrace.state.RecentKeys;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds what expressions read, so that nothing else is stored. */
public final class Columns {
  private Columns() {}

  /** The columns of one source that the expressions read, in ascending order. */
  public static List<Integer> of(int source, Collection<Expression> expressions) {
    Set<Integer> columns = new TreeSet<>();
    expressions.forEach(expression -> collect(source, expression, columns));
    return List.copyOf(columns);
  }

  /** The column of source 0 that is the whole key, or else {@link RecentKeys#NO_COLUMN}. */
  public static int sole(List<Expression> key) {
    return key.size() == 1 && key.get(0) instanceof Expression.Field field && field.source() == 0
        ? field.column()
        : RecentKeys.NO_COLUMN;
  }

  private static void collect(int source, Expression expression, Set<Integer> columns) {
    if (expression instanceof Expression.Field field && field.source() == source) {
      columns.add(field.column());
    }
    expression.children().forEach(child -> collect(source, child, columns));
  }
}
