package dev.millrace.model.query;

import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY, the aggregates and HAVING. HAVING and the select list read them as KEY and AGGREGATE
 * slots; a field there is a column outside both, read from the row that the language names.
 */
public record Grouping(
    List<Expression> keys, List<AggregateCall> aggregates, @Nullable Expression having) {
  public Grouping {
    keys = List.copyOf(keys);
    aggregates = List.copyOf(aggregates);
  }
}
