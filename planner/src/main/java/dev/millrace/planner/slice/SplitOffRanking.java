package dev.millrace.planner.slice;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.window.Slicing;
import java.util.List;

/**
 * Where DISTINCT or LIMIT compares the results of different groups, moves it to a tumbling slice
 * behind. Otherwise it would confine the aggregates, and so every input row, to its one task.
 */
final class SplitOffRanking {
  private SplitOffRanking() {}

  static List<Operator.Slice> apply(Operator.Slice slice, Channels channels) {
    Grouping grouping = slice.grouping();
    Selection selection = slice.results().selection();
    if (grouping == null
        || grouping.keys().isEmpty()
        || slice.results().output() != null
        || !(slice.slicing() instanceof Slicing.ByTime slicing)
        || !comparesGroups(selection)) {
      return List.of(slice);
    }
    Handover handover = new Handover();
    List<Expression> items = selection.items().stream().map(handover::newColumn).toList();
    Selection compared = selection.rewritten(handover::column);
    Results ranked =
        new Results(
            new Selection(items, compared.distinct(), compared.order(), compared.limit()),
            null,
            slice.results().into());
    String channel = channels.open(handover.schema(slice, channels::schema));
    return List.of(
        slice.publishing(grouping, new Results(Selection.of(handover.values()), null, channel)),
        SliceChain.behind(slice, channel, slicing.ofResults(), null, ranked));
  }

  private static boolean comparesGroups(Selection selection) {
    Selection.Limit limit = selection.limit();
    return (selection.distinct() && !hasKey(selection.items()))
        || (limit != null && !hasKey(limit.per()));
  }

  private static boolean hasKey(List<Expression> values) {
    return values.stream()
        .anyMatch(
            value -> value instanceof Expression.Slot slot && slot.area() == Expression.Area.KEY);
  }
}
