package dev.millrace.planner.slice;

import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.SliceConditions;
import dev.millrace.model.window.Slicing;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where what a row adds to a group is known only as its slice closes, makes the rows first and
 * aggregates them in a tumbling slice behind. So a join is split by its equalities, and its
 * aggregates by their GROUP BY.
 */
final class SplitOffAggregates {
  private static final Expression WINDOW_START = new Expression.Slot(Area.SLICE, 0, Type.TIMESTAMP);
  private static final Expression WINDOW_END = new Expression.Slot(Area.SLICE, 1, Type.TIMESTAMP);

  private final Slicing.ByTime slicing;
  private final Handover handover = new Handover();

  private SplitOffAggregates(Slicing.ByTime slicing) {
    this.slicing = slicing;
  }

  static List<Operator.Slice> apply(Operator.Slice slice, Channels channels) {
    Grouping grouping = slice.grouping();
    if (grouping == null || !(slice.slicing() instanceof Slicing.ByTime slicing)) {
      return List.of(slice);
    }
    boolean differsBySlice =
        !slicing.tumbles()
            && Stream.concat(Expressions.conjuncts(slice.where()).stream(), grouping.ofEachRow())
                .anyMatch(SliceConditions::readsBounds);
    return slice.sources().size() > 1 || differsBySlice
        ? new SplitOffAggregates(slicing).split(slice, grouping, channels)
        : List.of(slice);
  }

  private List<Operator.Slice> split(Operator.Slice slice, Grouping grouping, Channels channels) {
    Grouping later =
        new Grouping(
            moved(grouping.keys()),
            grouping.aggregates().stream().map(this::moved).toList(),
            movedIfAny(grouping.having()));
    Results results = moved(slice.results());
    String channel = channels.open(handover.schema(slice, channels::schema));
    return List.of(
        slice.publishing(null, new Results(Selection.of(handover.values()), null, channel)),
        SliceChain.behind(slice, channel, slicing.ofResults(), later, results));
  }

  private AggregateCall moved(AggregateCall call) {
    return call.over(moved(call.arguments()), movedIfAny(call.filter()));
  }

  private Results moved(Results results) {
    OutputClause output = results.output();
    return new Results(
        results.selection().rewritten(this::moved),
        output == null
            ? null
            : new OutputClause(output.rule(), moved(output.per()), output.followsGroupBy()),
        results.into());
  }

  private List<Expression> moved(List<Expression> values) {
    return values.stream().map(this::moved).toList();
  }

  private Expression moved(Expression value) {
    return Expressions.rewrite(value, this::movedNode);
  }

  private @Nullable Expression movedIfAny(@Nullable Expression value) {
    return value == null ? null : moved(value);
  }

  private Expression movedNode(Expression node) {
    if (node.equals(WINDOW_START) && !slicing.tumbles()) {
      Expression size = Expression.Constant.of(Type.INTERVAL, slicing.size());
      return new Expression.Call(Builtin.SUBTRACT, List.of(WINDOW_END, size), Type.TIMESTAMP);
    }
    return SliceChain.readsRow(node) ? handover.column(node) : node;
  }
}
