package dev.millrace.model.query;

import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The conditions of a join as one search sees them. A source is either optional, and then padded
 * unless its own ON finds a row, or required, and then its ON is one more filter.
 */
public final class SearchTerms {
  /** The calls that can have a value although an argument is NULL. */
  private static final Set<Builtin> TOLERATE_NULL =
      EnumSet.of(
          Builtin.AND, Builtin.OR, Builtin.IS_NULL, Builtin.IN, Builtin.COALESCE, Builtin.NULLIF);

  private final JoinConditions join;
  private final Search search;
  private final BitSet optional = new BitSet();
  private final List<Expression> filters = new ArrayList<>();

  public SearchTerms(JoinConditions join, Search search) {
    this.join = join;
    this.search = search;
    int firstLinked = (search.resumes() ? search.start() : search.first()) + 1;
    for (int source = firstLinked; source <= search.last(); source++) {
      if (source != search.start() && join.link(source).kind().padsRight()) {
        optional.set(source);
      } else {
        filters.addAll(on(source));
      }
    }
    if (search.filtered()) {
      filters.addAll(Expressions.conjuncts(join.where()));
    }
    requireWhatFiltersNeed();
  }

  /** The sources that have their row, or their padding, before the first step. */
  public BitSet given() {
    BitSet given = new BitSet();
    given.set(0, search.resumes() ? search.start() : search.first());
    given.set(search.start());
    return given;
  }

  public boolean isOptional(int source) {
    return optional.get(source);
  }

  /** The conjuncts that every row found must satisfy. */
  public List<Expression> filters() {
    return filters;
  }

  /** The conjuncts of a source's ON. */
  public List<Expression> on(int source) {
    return Expressions.conjuncts(join.link(source).on());
  }

  /** Whether an expression can be computed once these sources have been found. */
  public boolean isKnown(Expression expression, BitSet found) {
    BitSet missing = reads(expression);
    missing.andNot(found);
    return missing.isEmpty();
  }

  /** Whether the expression must be computed anew for every joined row. */
  public static boolean isRandom(Expression expression) {
    return Expressions.any(
        expression,
        node -> node instanceof Expression.Call call && call.function() == Builtin.RANDOM);
  }

  private BitSet reads(Expression expression) {
    if (expression instanceof Expression.Slot slot && slot.area() == Expression.Area.LOOKUP) {
      BitSet source = new BitSet();
      source.set(join.lookups().get(slot.index()).source());
      return source;
    }
    if (expression.children().isEmpty()) {
      return Expressions.sources(expression);
    }
    BitSet sources = new BitSet();
    expression.children().forEach(child -> sources.or(reads(child)));
    return sources;
  }

  /** A source whose padding no filter would let through may as well be joined INNER. */
  private void requireWhatFiltersNeed() {
    for (int i = 0; i < filters.size(); i++) {
      for (int source : optional.stream().toArray()) {
        if (isNullWithout(filters.get(i), source)) {
          optional.clear(source);
          filters.addAll(on(source));
        }
      }
    }
  }

  private static boolean isNullWithout(Expression expression, int source) {
    if (expression instanceof Expression.Call call) {
      return !TOLERATE_NULL.contains(call.function())
          && call.arguments().stream().anyMatch(argument -> isNullWithout(argument, source));
    }
    return expression.children().isEmpty() && Expressions.sources(expression).get(source);
  }
}
