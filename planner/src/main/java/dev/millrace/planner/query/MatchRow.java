package dev.millrace.planner.query;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A match as one row, which is how the clauses after WHERE see it. It has a column for each value
 * that they read of the match.
 */
final class MatchRow {
  private final List<Table> tables;
  private final Map<Expression, Integer> indexes = new LinkedHashMap<>();
  private final List<Expression> values = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();

  MatchRow(List<Table> tables) {
    this.tables = tables;
  }

  /** The column that has a value over the rows of the match. */
  Expression carry(Expression value) {
    Integer index = indexes.putIfAbsent(value, values.size());
    if (index == null) {
      index = values.size();
      values.add(value);
      columns.add(new Column(nameOf(value), value.type()));
    }
    return new Expression.Field(0, index, value.type());
  }

  /** The reverse of {@link #carry}, throughout an expression. */
  Expression overMatch(Expression overRow) {
    return Expressions.rewrite(
        overRow,
        node -> node instanceof Expression.Field field ? values.get(field.column()) : node);
  }

  List<Expression> overMatch(List<Expression> overRow) {
    return overRow.stream().map(this::overMatch).toList();
  }

  List<Expression> values() {
    return List.copyOf(values);
  }

  Column column(int index) {
    return columns.get(index);
  }

  Schema schema() {
    return new Schema(columns);
  }

  /** The rows that a sequence names beyond its variables have the same columns as those. */
  private String nameOf(Expression value) {
    return value instanceof Expression.Field field
        ? tables
            .get(Math.min(field.source(), tables.size() - 1))
            .schema()
            .column(field.column())
            .name()
        : "$" + (columns.size() + 1);
  }
}
