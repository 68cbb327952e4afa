package dev.millrace.planner.stage;

import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.SearchTerms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which values of a join's sources are tied together, so that a task which has the rows with one
 * value of each finds the same partners, and pads the same rows, as one that has all rows.
 *
 * <p>A source is tied to an earlier one by an equality in its own ON. Where nothing is joined RIGHT
 * or FULL, sources that are never padded are also tied, both ways, by WHERE and by any inner ON.
 */
final class JoinTies {
  private final List<Link> links;
  private final List<Equality> ties = new ArrayList<>();
  private final boolean padsEarlier;

  private JoinTies(List<Link> links, @Nullable Expression where, boolean draws) {
    this.links = links;
    padsEarlier = links.stream().anyMatch(JoinTies::padsEarlier);
    if (!draws) {
      addTies(where);
    }
  }

  /** Null unless the operator joins. */
  static @Nullable JoinTies of(Operator operator) {
    if (operator instanceof Operator.Join join) {
      return new JoinTies(join.links(), join.where(), drawsForCandidates(join));
    }
    return operator instanceof Operator.Slice slice && !slice.links().isEmpty()
        ? new JoinTies(
            slice.links(), slice.where(), slice.expressions().anyMatch(SearchTerms::isRandom))
        : null;
  }

  /** RANDOM() counts its draws, so its numbers would depend on which rows a task has to try. */
  private static boolean drawsForCandidates(Operator.Join join) {
    List<Expression> tried = new ArrayList<>(Expressions.conjuncts(join.where()));
    join.links().forEach(link -> tried.addAll(Expressions.conjuncts(link.on())));
    tried.addAll(join.groupBy());
    Grouping grouping = join.grouping();
    if (grouping != null) {
      tried.addAll(grouping.keys());
      for (AggregateCall call : grouping.aggregates()) {
        tried.addAll(call.arguments());
        tried.addAll(Expressions.conjuncts(call.filter()));
      }
    }
    return tried.stream()
        .anyMatch(
            each ->
                Expressions.any(
                    each,
                    node ->
                        node instanceof Expression.Call call && call.function() == Builtin.RANDOM));
  }

  private void addTies(@Nullable Expression where) {
    List<Equality> filters = new ArrayList<>(Equality.in(where));
    for (int source = 1; source <= links.size(); source++) {
      Link link = links.get(source - 1);
      for (Equality equality : Equality.in(link.on())) {
        if (tiesToEarlier(equality, source)) {
          ties.add(equality);
        }
        if (link.kind() == Link.Kind.INNER) {
          filters.add(equality);
        }
      }
    }
    if (!padsEarlier) {
      filters.stream()
          .filter(equality -> isInEveryResult(equality.from()) && isInEveryResult(equality.to()))
          .forEach(ties::add);
    }
  }

  /** Whether the ties hold only if they start at the first source and divide every source. */
  boolean allOrNothing(int start) {
    return padsEarlier || mayBePadded(start);
  }

  /** The values that a tie starts from. */
  List<Expression> starts() {
    return ties.stream().map(Equality::from).distinct().toList();
  }

  /** A value and those that follow from it, nearest first. */
  Set<Expression> tiedTo(Expression start) {
    List<Expression> found = new ArrayList<>(List.of(start));
    for (int next = 0; next < found.size(); next++) {
      for (Equality tie : ties) {
        if (tie.from().equals(found.get(next)) && isNew(tie.to(), found)) {
          found.add(tie.to());
        }
      }
    }
    return new LinkedHashSet<>(found);
  }

  /** Whether the value reads one source, which no result lacks. */
  boolean isInEveryResult(Expression value) {
    int source = Provenance.soleSource(value);
    return source >= 0 && !mayBePadded(source);
  }

  /** A row that a RIGHT join keeps unmatched may give two of its tied values differently. */
  private boolean isNew(Expression value, List<Expression> found) {
    int source = Provenance.soleSource(value);
    return padsEarlier
        ? found.stream().noneMatch(other -> Provenance.soleSource(other) == source)
        : !found.contains(value);
  }

  /** An expression over a padded row, unlike a column of one, may have a value and so match. */
  private boolean tiesToEarlier(Equality equality, int source) {
    int earlier = Provenance.soleSource(equality.from());
    return Provenance.soleSource(equality.to()) == source
        && earlier >= 0
        && earlier < source
        && (equality.from() instanceof Expression.Field || !mayBePadded(earlier, source - 1));
  }

  private boolean mayBePadded(int source) {
    return mayBePadded(source, links.size());
  }

  private boolean mayBePadded(int source, int lastJoined) {
    Link.Kind own = source == 0 ? Link.Kind.INNER : links.get(source - 1).kind();
    return own == Link.Kind.LEFT
        || own == Link.Kind.FULL
        || links.subList(source, lastJoined).stream().anyMatch(JoinTies::padsEarlier);
  }

  private static boolean padsEarlier(Link link) {
    return link.kind() == Link.Kind.RIGHT || link.kind() == Link.Kind.FULL;
  }
}
