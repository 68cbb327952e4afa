package dev.millrace.planner.query;

import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Selection;
import dev.millrace.parser.ast.Ordering;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.function.Functions;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Binds DISTINCT, ORDER BY and LIMIT. */
final class Orderings {
  private Orderings() {}

  /**
   * The selection of the items, before they go to a destination's columns.
   *
   * @param binder binds a term of the clause that it is told
   */
  static Selection of(
      List<Expression> items,
      boolean distinct,
      @Nullable Ordering ordering,
      BiFunction<Term, String, Expression> binder,
      Globals globals) {
    if (ordering == null) {
      return new Selection(items, distinct, List.of(), null);
    }
    Problems problems = globals.problems();
    BiFunction<Term, String, Expression> checked =
        (term, place) -> {
          Expression value = binder.apply(term, place);
          if (distinct && !followsFrom(value, items)) {
            throw problems.reject(
                "not-selected",
                term.span(),
                "under DISTINCT, " + place + " can use only what is selected",
                "add this to the select list, or use GROUP BY");
          }
          return value;
        };
    List<Selection.SortKey> order =
        problems
            .each(ordering.keys(), key -> sortKeys(key, checked.apply(key.value(), "ORDER BY")))
            .stream()
            .flatMap(List::stream)
            .toList();
    if (ordering.limit() == null) {
      return new Selection(items, distinct, order, null);
    }
    long count = new Constants(globals, "LIMIT").count(ordering.limit(), 0, Long.MAX_VALUE);
    long offset =
        ordering.offset() == null
            ? 0
            : new Constants(globals, "OFFSET").count(ordering.offset(), 0, Long.MAX_VALUE);
    return new Selection(
        items,
        distinct,
        order,
        new Selection.Limit(
            count,
            offset,
            problems.each(ordering.per(), term -> checked.apply(term, "LIMIT PER"))));
  }

  static Selection withItems(Selection selection, List<Expression> items) {
    return new Selection(items, selection.distinct(), selection.order(), selection.limit());
  }

  private static List<Selection.SortKey> sortKeys(Ordering.Key key, Expression value) {
    Selection.SortKey own = new Selection.SortKey(value, key.descending());
    return key.nullHighest()
        ? List.of(
            new Selection.SortKey(
                Functions.operator(Builtin.IS_NULL, List.of(value)), key.descending()),
            own)
        : List.of(own);
  }

  private static boolean followsFrom(Expression value, List<Expression> items) {
    return items.contains(value)
        || value instanceof Expression.Constant
        || (value instanceof Expression.Slot slot
            && (slot.area() == Expression.Area.CELL
                || slot.area() == Expression.Area.LOCAL
                || slot.area() == Expression.Area.SLICE))
        || (!value.children().isEmpty()
            && value.children().stream().allMatch(child -> followsFrom(child, items)));
  }
}
