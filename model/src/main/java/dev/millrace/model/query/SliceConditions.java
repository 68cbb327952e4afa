package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The conditions of a slice that stores its rows, divided by when they are tested.
 *
 * @param onArrival for each source, what its row must satisfy to be stored, over that row as source
 *     0
 * @param atClose the rest, tested for each slice that holds the rows
 */
public record SliceConditions(List<List<Expression>> onArrival, JoinConditions atClose) {
  public static SliceConditions of(
      List<Link> links, @Nullable Expression where, List<Lookup> lookups) {
    List<Expression> rest = new ArrayList<>(Expressions.conjuncts(where));
    List<List<Expression>> onArrival = new ArrayList<>();
    for (int source = 0; source <= links.size(); source++) {
      List<Expression> early = new ArrayList<>();
      for (Expression conjunct : rest) {
        if (links.isEmpty() ? !readsBounds(conjunct) : filtersSource(conjunct, source, links)) {
          early.add(conjunct);
        }
      }
      rest.removeAll(early);
      onArrival.add(early.stream().map(each -> Expressions.onSource(each, 0)).toList());
    }
    return new SliceConditions(
        onArrival, new JoinConditions(links, Expressions.allOf(rest), lookups));
  }

  /** Whether it reads WINDOW_START or WINDOW_END. */
  public static boolean readsBounds(Expression expression) {
    return Expressions.any(
        expression,
        node -> node instanceof Expression.Slot slot && slot.area() == Expression.Area.SLICE);
  }

  /** The searches that together find each joined row once, in the order of the results. */
  public List<Search> searches() {
    List<Link> links = atClose.links();
    return IntStream.rangeClosed(0, links.size())
        .filter(source -> Search.canLead(links, source))
        .mapToObj(source -> Search.beginning(links, source))
        .toList();
  }

  /** Without a row of a source that can be padded, the join would have a padded row instead. */
  private static boolean filtersSource(Expression conjunct, int source, List<Link> links) {
    BitSet read = Expressions.sources(conjunct);
    return read.cardinality() == 1
        && read.get(source)
        && Expressions.isPure(conjunct)
        && (source == 0 || !links.get(source - 1).kind().padsRight())
        && links.subList(source, links.size()).stream().noneMatch(link -> link.kind().padsLeft());
  }
}
