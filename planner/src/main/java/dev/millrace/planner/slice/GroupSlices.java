package dev.millrace.planner.slice;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.SliceConditions;
import dev.millrace.model.window.Slicing;
import dev.millrace.planner.bind.Problems;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What follows from a session, or a slice of rows, being made of one group's rows. */
public final class GroupSlices {
  private GroupSlices() {}

  /** Rejects what cannot be meant, and warns of what does nothing. */
  public static void check(Operator.Slice slice, Span clause, Problems problems) {
    if (slice.slicing() instanceof Slicing.ByTime) {
      return;
    }
    String kind = slice.slicing() instanceof Slicing.BySession ? "session" : "slice of rows";
    Grouping grouping = slice.grouping();
    List<Expression> keys = grouping == null ? List.of() : grouping.keys();
    if (Stream.concat(Expressions.conjuncts(slice.where()).stream(), keys.stream())
        .anyMatch(SliceConditions::readsBounds)) {
      throw problems.reject(
          "bounds-not-known",
          clause,
          "WHERE and GROUP BY decide which rows make a "
              + kind
              + ", so they cannot read WINDOW_START or WINDOW_END",
          "test the bounds in HAVING, or in the FILTER of an aggregate");
    }
    if (grouping != null && SliceChain.comparesAtClose(slice.results())) {
      problems.warn(
          "one-group-to-compare",
          clause,
          "DISTINCT, ORDER BY and LIMIT act on one " + kind + ", which has only one group",
          "to compare groups, put these results through a second query with WINDOW TUMBLING");
    }
  }

  /** Keeps DISTINCT, ORDER BY and LIMIT from mixing sessions that end at the same instant. */
  static Results apart(Results results, Grouping grouping) {
    List<Expression> keys =
        IntStream.range(0, grouping.keys().size())
            .<Expression>mapToObj(
                key ->
                    new Expression.Slot(Expression.Area.KEY, key, grouping.keys().get(key).type()))
            .toList();
    Selection old = results.selection();
    Selection.Limit limit = old.limit();
    Selection selection =
        new Selection(
            old.items(),
            old.distinct() && old.items().containsAll(keys),
            Stream.concat(
                    keys.stream().map(key -> new Selection.SortKey(key, false)),
                    old.order().stream())
                .toList(),
            limit == null
                ? null
                : new Selection.Limit(
                    limit.count(),
                    limit.offset(),
                    Stream.concat(keys.stream(), limit.per().stream()).toList()));
    return new Results(selection, results.output(), results.into());
  }
}
