package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Chooses the steps of searches. The planner does so for a project's joins, whose indexes are
 * stored; the engine does so for a snapshot query, whose indexes last as long as the query.
 */
public final class Probes {
  private Probes() {}

  /** The steps of these searches, and of those by which they tell that a row has no partner. */
  public static List<Probe> of(JoinConditions join, Collection<Search> searches) {
    return of(join, searches, source -> List.of());
  }

  /** The same, where a source can be reached only once all that its arguments read is known. */
  public static List<Probe> of(
      JoinConditions join, Collection<Search> searches, IntFunction<List<Expression>> arguments) {
    Set<Search> all = new LinkedHashSet<>(searches);
    int latestFirst = searches.stream().mapToInt(Search::first).max().orElse(0);
    for (int source = 1; source <= latestFirst; source++) {
      if (Search.canLead(join.links(), source)) {
        all.addAll(Search.partners(join.links(), source));
      }
    }
    return all.stream().flatMap(search -> steps(join, search, arguments).stream()).toList();
  }

  private static List<Probe> steps(
      JoinConditions join, Search search, IntFunction<List<Expression>> arguments) {
    SearchTerms terms = new SearchTerms(join, search);
    BitSet found = terms.given();
    List<Probe> steps = new ArrayList<>();
    while (found.nextClearBit(0) <= search.last()) {
      Probe next =
          IntStream.rangeClosed(0, search.last())
              .filter(source -> !found.get(source) && canFollow(terms, source, found))
              .filter(
                  source ->
                      arguments.apply(source).stream().allMatch(each -> terms.isKnown(each, found)))
              .mapToObj(source -> probe(search, terms, source, found))
              .min(Comparator.comparingInt(Probes::breadth).thenComparingInt(Probe::source))
              .orElseThrow();
      steps.add(next);
      found.set(next.source());
    }
    return steps;
  }

  /** Whether a source is padded is known only once all that its ON reads has been found. */
  private static boolean canFollow(SearchTerms terms, int source, BitSet found) {
    BitSet with = (BitSet) found.clone();
    with.set(source);
    return !terms.isOptional(source)
        || terms.on(source).stream().allMatch(conjunct -> terms.isKnown(conjunct, with));
  }

  private static Probe probe(Search search, SearchTerms terms, int source, BitSet found) {
    Map<Expression, Expression> values = new LinkedHashMap<>();
    (terms.isOptional(source) ? terms.on(source) : terms.filters())
        .stream()
            .flatMap(conjunct -> Equality.of(conjunct, source))
            .filter(equality -> terms.isKnown(equality.value(), found))
            // One order for the parts of a key, so that searches share an index where they can.
            .sorted(Comparator.comparingInt(equality -> firstColumn(equality.key())))
            .forEach(equality -> values.putIfAbsent(equality.key(), equality.value()));
    return new Probe(search, source, List.copyOf(values.keySet()), List.copyOf(values.values()));
  }

  private static int firstColumn(Expression key) {
    return key instanceof Expression.Field field
        ? field.column()
        : key.children().stream().mapToInt(Probes::firstColumn).min().orElse(Integer.MAX_VALUE);
  }

  /** A guess at how many rows a step finds: fewest if it is tied to a row found before. */
  private static int breadth(Probe probe) {
    if (probe.value().stream().anyMatch(value -> !Expressions.sources(value).isEmpty())) {
      return 0;
    }
    return probe.key().isEmpty() ? 2 : 1;
  }
}
