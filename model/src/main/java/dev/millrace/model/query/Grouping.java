package dev.millrace.model.query;

import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import java.util.List;
import java.util.stream.Stream;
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

  /** What is computed of each row: its keys, and the arguments and filters of the aggregates. */
  public Stream<Expression> ofEachRow() {
    return Stream.concat(
        keys.stream(),
        aggregates.stream()
            .flatMap(
                call ->
                    Stream.concat(call.arguments().stream(), Stream.ofNullable(call.filter()))));
  }

  /** Whether a sliding slice can be summed up from small totals of its panes. */
  public boolean mergesPanes() {
    return aggregates.stream().allMatch(AggregateCall::merges);
  }
}
