package dev.millrace.model.pattern;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The conditions on the aliases that have a row, and the values that those make equal. */
final class Ties {
  private final RowPattern pattern;
  private final long present;
  private final List<Expression> conditions = new ArrayList<>();
  private final List<Set<Expression>> classes = new ArrayList<>();

  /** Those of a match in which these aliases have a row. */
  Ties(RowPattern pattern, long present) {
    this.pattern = pattern;
    this.present = present;
    long negated = negated(pattern);
    for (List<Expression> tie : pattern.ties()) {
      List<Expression> members = among(tie, present);
      members.stream().skip(1).forEach(member -> tie(members.get(0), member));
    }
    pattern.conditions().stream()
        .filter(condition -> (Aliases.readBy(condition) & negated) == 0)
        .forEach(condition -> add(condition, present));
  }

  private Ties(Ties match, int absent) {
    pattern = match.pattern;
    present = match.present;
    match.classes.forEach(values -> classes.add(new LinkedHashSet<>(values)));
    for (List<Expression> tie : pattern.ties()) {
      List<Expression> members = new ArrayList<>(among(tie, present).stream().limit(1).toList());
      members.addAll(among(tie, Aliases.only(absent)));
      members.stream().skip(1).forEach(member -> tie(members.get(0), member));
    }
    pattern.conditions().stream()
        .filter(condition -> Aliases.has(Aliases.readBy(condition), absent))
        .forEach(condition -> add(condition, present | Aliases.only(absent)));
  }

  /** Those under which a row of a negated alias counts against the match. */
  Ties against(int absent) {
    return new Ties(this, absent);
  }

  /** The expression without a widening to LONG around it, which changes no key. */
  static Expression plain(Expression value) {
    return value instanceof Expression.Call call
            && call.function() == Builtin.CAST
            && call.type() == Type.LONG
            && call.arguments().get(0).type() == Type.INTEGER
        ? call.arguments().get(0)
        : value;
  }

  static long negated(RowPattern pattern) {
    return IntStream.range(0, pattern.aliases().size())
        .filter(alias -> pattern.aliases().get(alias).negated())
        .mapToLong(Aliases::only)
        .sum();
  }

  List<Expression> conditions() {
    return conditions;
  }

  /** Sets of equal values, each value of one alias. */
  List<Set<Expression>> classes() {
    return classes;
  }

  boolean areEqual(Expression one, Expression other) {
    return one.equals(other)
        || classes.stream().anyMatch(values -> values.contains(one) && values.contains(other));
  }

  /**
   * For each value of an alias, as source 0, a value of the known aliases that it equals. The order
   * depends on the alias's own values alone, so that equal keys share an index.
   */
  Map<Expression, Expression> key(int alias, long known) {
    Map<Expression, Expression> key = new TreeMap<>(Comparator.comparing(Expression::toString));
    for (Set<Expression> values : classes) {
      List<Expression> partners = among(values, known);
      if (!partners.isEmpty()) {
        among(values, Aliases.only(alias))
            .forEach(own -> key.put(Expressions.onSource(own, 0), partners.get(0)));
      }
    }
    return key;
  }

  static List<Expression> among(Collection<Expression> values, long aliases) {
    return values.stream().filter(value -> (Aliases.readBy(value) & aliases) != 0).toList();
  }

  private void tie(Expression one, Expression other) {
    conditions.add(new Expression.Call(Builtin.EQUAL, List.of(one, other), Type.BOOLEAN));
    merge(plain(one), plain(other));
  }

  private void add(Expression condition, long readable) {
    conditions.add(condition);
    if (condition instanceof Expression.Call call
        && call.function() == Builtin.EQUAL
        && Expressions.isPure(call)
        && (Aliases.readBy(call) & ~readable) == 0
        && call.arguments().stream().allMatch(side -> Long.bitCount(Aliases.readBy(side)) == 1)) {
      merge(plain(call.arguments().get(0)), plain(call.arguments().get(1)));
    }
  }

  private void merge(Expression one, Expression other) {
    Set<Expression> merged = new LinkedHashSet<>();
    classes.removeIf(
        values -> (values.contains(one) || values.contains(other)) && merged.addAll(values));
    merged.add(one);
    merged.add(other);
    classes.add(merged);
  }
}
