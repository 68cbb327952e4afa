package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A query of one source, with or without aggregates. */
final class OneSourceQuery extends Query {
  private final Map<Held, Match> matches = new HashMap<>();

  OneSourceQuery(
      Operator.Query query, List<Expression> groupBy, @Nullable Grouping grouping, NaiveRun run) {
    super(query, groupBy, grouping, run);
  }

  @Override
  void answer(int source, Step step, boolean triggers) {
    for (Held held : step.arrivals()) {
      Match match = match(List.of(held));
      if (match != null) {
        matches.put(held, match);
      }
    }
    List<Match> arrived = matchesOf(step.arrivals());
    Map<Key, List<Match>> before = byGroup(matchesOf(step.before()));
    Map<Key, List<Match>> after = byGroup(matchesOf(step.after()));
    Set<Key> touched = new TreeSet<>(before.keySet());
    touched.addAll(after.keySet());
    touched.removeIf(group -> Objects.equals(before.get(group), after.get(group)));
    arrived.forEach(match -> touched.add(match.group()));

    List<Result> results = grouping == null ? resultsOf(arrived) : new ArrayList<>();
    List<Key> ended = new ArrayList<>();
    for (Key group : touched) {
      List<Match> members = after.getOrDefault(group, List.of());
      List<Match> arrivals = byGroup(arrived).getOrDefault(group, List.of());
      List<Match> read = arrivals.isEmpty() ? members : arrivals;
      Scope scope = scopeOf(read.isEmpty() ? null : read.get(read.size() - 1));
      boolean satisfied = fillGroup(scope, group, members, firstToLast());
      if (grouping != null && satisfied && !step.silent()) {
        results.add(output.result(scope, !arrivals.isEmpty()));
      }
      if (members.isEmpty() || !satisfied) {
        ended.add(group);
      }
    }
    output.accept(results, ended);
  }

  private Comparator<Match> firstToLast() {
    return Comparator.comparing(
        match -> Objects.requireNonNull(match.rows().get(0)), windows.get(0).firstToLast());
  }

  private List<Match> matchesOf(List<Held> rows) {
    return rows.stream().map(matches::get).filter(Objects::nonNull).toList();
  }
}
