package dev.millrace.model.plan;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.JoinConditions;
import java.util.List;

/** Which of a join's conditions are searched by, and which are tested as a row enters. */
public final class Joins {
  private Joins() {}

  public static JoinConditions conditions(Operator.Join join) {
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
}
