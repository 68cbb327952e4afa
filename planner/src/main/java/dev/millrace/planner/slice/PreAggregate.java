package dev.millrace.planner.slice;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Slicing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts a partial slice in front of a time slice whose results cannot depend on the order of its
 * rows. How many keys there are is not known until it runs, so it is the partial slice that decides
 * which rows are worth adding up.
 */
final class PreAggregate {
  private PreAggregate() {}

  static List<Operator.Slice> apply(Operator.Slice slice, Channels channels) {
    Grouping grouping = slice.grouping();
    if (grouping == null
        || !(slice.slicing() instanceof Slicing.ByTime)
        || !ignoresOrder(slice, grouping)) {
      return List.of(slice);
    }
    Source source = slice.sources().get(0);
    List<Column> columns = new ArrayList<>(channels.schema(source.channel()).columns());
    List<Expression> items = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      items.add(new Expression.Field(0, items.size(), column.type()));
      Handover.unique(column.name(), names);
    }
    columns.add(new Column(Handover.unique("totals", names), Type.BLOB));
    items.add(Expression.Constant.nullOf(Type.BLOB));
    String channel = channels.open(new Schema(columns));
    return List.of(
        new Operator.Slice(
            slice.id(),
            slice.sources(),
            List.of(),
            List.of(),
            slice.slicing(),
            Operator.Slice.Role.PARTIAL,
            List.of(),
            List.of(),
            slice.where(),
            new Grouping(grouping.keys(), grouping.aggregates(), null),
            new Results(Selection.of(items), null, channel)),
        new Operator.Slice(
            slice.id(),
            List.of(new Source(channel, source.alias(), null)),
            List.of(),
            List.of(),
            slice.slicing(),
            Operator.Slice.Role.MERGING,
            slice.cells(),
            List.of(),
            null,
            grouping,
            slice.results()));
  }

  private static boolean ignoresOrder(Operator.Slice slice, Grouping grouping) {
    OutputClause output = slice.results().output();
    Stream<Expression> ofResults =
        Stream.of(
                slice.results().selection().expressions(),
                Expressions.conjuncts(grouping.having()).stream(),
                output == null ? Stream.<Expression>empty() : output.per().stream())
            .flatMap(each -> each);
    return slice.lookups().isEmpty()
        && grouping.aggregates().stream().allMatch(AggregateCall::addsUpInAnyOrder)
        && Stream.concat(Expressions.conjuncts(slice.where()).stream(), grouping.ofEachRow())
            .allMatch(Expressions::isPure)
        // Totals find their group by the columns of one of their rows, but not by its timestamp.
        && grouping.keys().stream()
            .noneMatch(key -> Expressions.any(key, Expression.RowTime.class::isInstance))
        && ofResults.noneMatch(value -> Expressions.any(value, SliceChain::readsRow));
  }
}
