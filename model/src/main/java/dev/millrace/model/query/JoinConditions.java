package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conditions by which a join's rows are searched for.
 *
 * @param lookups say which source a LOOKUP slot in a condition depends on
 */
public record JoinConditions(List<Link> links, @Nullable Expression where, List<Lookup> lookups) {
  public static JoinConditions of(Operator.Join join) {
    List<Expression> later = onEntry(join);
    List<Expression> searched =
        Expressions.conjuncts(join.where()).stream().filter(each -> !later.contains(each)).toList();
    return new JoinConditions(join.links(), Expressions.allOf(searched), join.lookups());
  }

  /**
   * The conjuncts of WHERE that are left out of the searches. Aggregates over windows search for a
   * joined row again when it leaves, and by then these could say otherwise than when it came.
   */
  public static List<Expression> onEntry(Operator.Join join) {
    return Expressions.conjuncts(join.where()).stream()
        .filter(conjunct -> isFollowedWhole(join) && !Expressions.isPure(conjunct))
        .toList();
  }

  /** Whether the statement keeps track of the groups of the whole current join. */
  public static boolean isFollowedWhole(Operator.Join join) {
    return (join.grouping() != null || join.results().dropsEmptiedGroups())
        && join.sources().stream().allMatch(source -> source.window() != null);
  }

  public int sourceCount() {
    return links.size() + 1;
  }

  /** How a source other than the first is joined. */
  public Link link(int source) {
    return links.get(source - 1);
  }
}
