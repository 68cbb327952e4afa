package dev.millrace.planner.query;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A column of a select list, with its stars spread out.
 *
 * @param aliased whether the text gives it its name
 */
public record SelectItem(String name, boolean aliased, Expression value, Span span) {
  SelectItem named(String other) {
    return new SelectItem(other, aliased, value, span);
  }

  SelectItem with(Expression other) {
    return new SelectItem(name, aliased, other, span);
  }

  /** The columns of a source as {@code *} selects them. */
  public static List<SelectItem> allOf(Table table, Span span) {
    return IntStream.range(0, table.schema().size())
        .mapToObj(
            column ->
                new SelectItem(
                    table.schema().column(column).name(), false, table.field(0, column), span))
        .toList();
  }

  /** A value that has only its place, counted from 0, for a name. */
  public static SelectItem unnamed(int index, Expression value, Span span) {
    return new SelectItem("col" + (index + 1), false, value, span);
  }
}
