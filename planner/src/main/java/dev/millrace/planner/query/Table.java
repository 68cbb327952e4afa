package dev.millrace.planner.query;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Name;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An entry of FROM, as expressions see it.
 *
 * @param alias what qualifies its columns; empty for a subquery that has none
 * @param relation the stream or window that it reads; empty for a subquery
 */
public record Table(Name alias, String relation, Schema schema, boolean windowed) {
  static Table of(From from, Schema schema, boolean windowed) {
    Name name = from.name() != null ? from.name() : new Name("", from.span());
    return new Table(from.alias() != null ? from.alias() : name, name.text(), schema, windowed);
  }

  Expression.Field field(int source, int column) {
    return new Expression.Field(source, column, schema.column(column).type());
  }

  /** All its columns, as the given source. */
  public List<Expression> fields(int source) {
    return IntStream.range(0, schema.size())
        .<Expression>mapToObj(column -> field(source, column))
        .toList();
  }

  String qualified(String column) {
    return alias.text().isEmpty() ? column + " of the subquery" : alias + "." + column;
  }
}
