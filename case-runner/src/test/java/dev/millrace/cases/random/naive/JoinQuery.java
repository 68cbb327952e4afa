package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Computes the whole relational join at every step, by nested loops. */
final class JoinQuery extends Query {
  private final Operator.Join join;
  private final boolean windowsOnly;

  /** The last whole join of windows, with what WHERE said of each row as it came. */
  private Map<List<@Nullable Held>, Optional<Match>> joined = Map.of();

  JoinQuery(Operator.Join join, NaiveRun run) {
    super(
        join,
        join.grouping() == null ? join.groupBy() : join.grouping().keys(),
        join.grouping(),
        run);
    this.join = join;
    windowsOnly = join.sources().stream().allMatch(source -> source.window() != null);
  }

  @Override
  void answer(int source, Step step, boolean triggers) {
    if (windowsOnly) {
      followWholeJoin(source, step);
    } else if (triggers) {
      List<Match> matches =
          wholeJoin(step).stream()
              .filter(rows -> step.brought(rows.get(source)))
              .map(this::match)
              .filter(Objects::nonNull)
              .toList();
      output.accept(resultsOf(matches), failingHaving(matches));
    }
  }

  private List<Key> failingHaving(List<Match> matches) {
    List<Key> failing = new ArrayList<>();
    byGroup(matches)
        .forEach(
            (group, members) -> {
              if (resultsOf(members).isEmpty()) {
                failing.add(group);
              }
            });
    return failing;
  }

  private void followWholeJoin(int source, Step step) {
    Map<List<@Nullable Held>, Optional<Match>> before = joined;
    joined = new HashMap<>();
    List<Match> matches = new ArrayList<>();
    Set<Key> touched = new TreeSet<>();
    List<Match> arrived = new ArrayList<>();
    for (List<@Nullable Held> rows : wholeJoin(step)) {
      Optional<Match> match = before.getOrDefault(rows, Optional.empty());
      if (!before.containsKey(rows)) {
        match = Optional.ofNullable(match(rows));
        match.ifPresent(added -> touched.add(added.group()));
      }
      if (match.isPresent() && step.brought(rows.get(source))) {
        arrived.add(match.get());
      }
      joined.put(rows, match);
      match.ifPresent(matches::add);
    }
    before.forEach(
        (rows, match) ->
            match
                .filter(gone -> !joined.containsKey(rows))
                .ifPresent(gone -> touched.add(gone.group())));

    Map<Key, List<Match>> groups = byGroup(matches);
    List<Result> results = grouping == null ? resultsOf(arrived) : new ArrayList<>();
    List<Key> ended = new ArrayList<>();
    for (Key group : touched) {
      List<Match> members = groups.getOrDefault(group, List.of());
      Scope scope = scopeOf(null);
      boolean satisfied = fillGroup(scope, group, members, AS_LISTED);
      if (grouping != null && satisfied && !step.silent()) {
        results.add(output.result(scope, byGroup(arrived).containsKey(group)));
      }
      if (members.isEmpty() || !satisfied) {
        ended.add(group);
      }
    }
    output.accept(results, ended);
  }

  /** A stream holds the row of this step alone. */
  private List<List<@Nullable Held>> wholeJoin(Step step) {
    List<List<@Nullable Held>> rows = List.of(List.of());
    for (int source = 0; source < windows.size(); source++) {
      boolean isStream = join.sources().get(source).window() == null;
      Link link = source == 0 ? new Link(Link.Kind.INNER, null) : join.links().get(source - 1);
      rows = link(rows, source, link, isStream ? step.arrivals() : windows.get(source).rows());
    }
    return rows;
  }
}
