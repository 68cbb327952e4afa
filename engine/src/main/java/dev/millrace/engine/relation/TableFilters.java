package dev.millrace.engine.relation;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.Equality;
import dev.millrace.model.query.JoinConditions;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.SearchTerms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds the conditions by which a table's rows can be dropped before they are joined. */
public final class TableFilters {
  private TableFilters() {}

  /** The conjuncts, over the table's row as source 0. */
  public static List<Expression> of(JoinConditions join, int table) {
    List<Expression> conjuncts = new ArrayList<>();
    boolean padded = false;
    if (table > 0) {
      Link own = join.link(table);
      padded = own.kind().padsRight();
      if (!own.kind().padsLeft()) {
        conjuncts.addAll(Expressions.conjuncts(own.on()));
      }
    }
    // Once the table can be padded, dropping a row could make a padded one in its place.
    for (int later = table + 1; later < join.sourceCount() && !padded; later++) {
      Link link = join.link(later);
      padded = link.kind().padsLeft();
      if (link.kind() == Link.Kind.INNER) {
        conjuncts.addAll(Expressions.conjuncts(link.on()));
      }
    }
    if (!padded) {
      conjuncts.addAll(Expressions.conjuncts(join.where()));
    }
    if (join.links().stream().noneMatch(link -> link.kind().padsLeft())) {
      conjuncts.addAll(implied(conjuncts, Expressions.conjuncts(join.where()), table));
    }
    return conjuncts.stream()
        .filter(conjunct -> readsOnly(conjunct, table) && !SearchTerms.isRandom(conjunct))
        .map(conjunct -> Expressions.onSource(conjunct, 0))
        .toList();
  }

  /** From {@code a.k = b.k} and {@code WHERE a.k = 7} follows {@code b.k = 7}. */
  private static List<Expression> implied(
      List<Expression> ties, List<Expression> where, int table) {
    return ties.stream()
        .flatMap(tie -> Equality.of(tie, table))
        // Equal FLOATs can still be told apart, by the sign of a zero.
        .filter(tie -> tie.key().type() == tie.value().type() && tie.key().type() != Type.FLOAT)
        .filter(tie -> tie.value() instanceof Expression.Field)
        .flatMap(
            tie ->
                where.stream()
                    .filter(conjunct -> !Expressions.sources(conjunct).get(table))
                    .map(conjunct -> restated(conjunct, tie, table)))
        .toList();
  }

  private static Expression restated(Expression conjunct, Equality tie, int table) {
    Expression key = Expressions.onSource(tie.key(), table);
    return Expressions.rewrite(conjunct, node -> node.equals(tie.value()) ? key : node);
  }

  private static boolean readsOnly(Expression conjunct, int table) {
    BitSet sources = Expressions.sources(conjunct);
    sources.clear(table);
    return sources.isEmpty();
  }
}
