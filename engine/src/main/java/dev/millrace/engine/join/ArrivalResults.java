package dev.millrace.engine.join;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.relation.OrderedMatches;
import dev.millrace.engine.result.Publisher;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Joins;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The results of a join of windows without aggregates: the joined rows that contain an arrival. */
final class ArrivalResults {
  private final JoinedRow joined;
  private final OrderedMatches[] matches;
  private final Condition rest;
  private final Publisher publisher;
  private final int most;
  private final BooleanSupplier take = this::take;

  ArrivalResults(
      Operator.Join plan, JoinParts parts, Publisher publisher, OperatorContext context) {
    joined = parts.joined();
    rest = context.compiler().condition(Expressions.allOf(Joins.onEntry(plan)));
    this.publisher = publisher;
    int limit = context.limits().resultsPerRow();
    most = limit;
    matches = new OrderedMatches[plan.sources().size()];
    for (int source = 0; source < matches.length; source++) {
      matches[source] =
          new OrderedMatches(
              joined,
              parts.finders().of(Search.results(plan.links(), source)),
              held -> held <= limit);
    }
  }

  /** Hands the publisher the results of a step, in which any arrivals come last. */
  void add(int source, List<Change> step) {
    int first = step.size();
    while (first > 0 && step.get(first - 1).kind() == Change.Kind.ARRIVES) {
      first--;
    }
    if (first == step.size() - 1) {
      search(source, step.get(first), take);
    } else if (first < step.size()) {
      addInterleaved(source, step.subList(first, step.size()));
    }
  }

  /** An UPDATE can bring many arrivals, and a source to their left still varies slowest. */
  private void addInterleaved(int source, List<Change> arrivals) {
    List<JoinedRow.Copy> copies = new ArrayList<>();
    for (int i = 0; i < arrivals.size() && copies.size() <= most; i++) {
      search(source, arrivals.get(i), () -> copies.add(joined.copy()) && copies.size() <= most);
    }
    joined.forEachInOrder(copies, take);
  }

  private void search(int source, Change arrival, BooleanSupplier found) {
    joined.bind(source, arrival.row(), arrival.id());
    matches[source].forEach(found);
  }

  private boolean take() {
    return !rest.holds(joined.scope()) || publisher.add(joined.scope(), true);
  }
}
