package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.Lookup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The clauses of a SELECT, worked out afresh from the rows whenever they are needed. */
abstract class Query extends Statement {
  static final Comparator<Match> AS_LISTED = Comparator.comparingInt(match -> 0);

  final @Nullable Grouping grouping;
  final NaiveOutput output;

  /** WINDOW_START and WINDOW_END, in a slice. */
  final Row bounds = new Row(2);

  private final Operator.Query query;
  private final List<Expression> groupBy;

  /** For each PREV, the arrivals of each key. */
  private final Map<Integer, Map<Key, List<Held>>> histories = new HashMap<>();

  /** For each PREV, the keys of the rows in its time window after the last step. */
  private final Map<Integer, List<Key>> heldKeys = new HashMap<>();

  Query(Operator.Query query, List<Expression> groupBy, @Nullable Grouping grouping, NaiveRun run) {
    super(query, run);
    this.query = query;
    this.groupBy = groupBy;
    this.grouping = grouping;
    output = new NaiveOutput(query.results(), run);
  }

  abstract void answer(int source, Step step, boolean triggers);

  @Override
  final void onStep(int source, Step step, boolean triggers) {
    for (int index = 0; index < query.lookups().size(); index++) {
      Lookup lookup = query.lookups().get(index);
      if (lookup.kind() == Lookup.Kind.PREV && lookup.source() == source) {
        remember(index, lookup, step);
      }
    }
    answer(source, step, triggers);
  }

  @Override
  final void fireOutput(long instant) {
    output.fire(instant);
  }

  @Override
  long nextInstant(long clock) {
    return Math.min(super.nextInstant(clock), output.nextInstant(clock));
  }

  /** Null if the rows do not satisfy WHERE. */
  final @Nullable Match match(List<@Nullable Held> rows) {
    return evaluator.holds(query.where(), scopeOf(rows, lookups(rows))) ? matchOf(rows) : null;
  }

  /** The same, whatever WHERE says. */
  final Match matchOf(List<@Nullable Held> rows) {
    Row lookups = lookups(rows);
    Scope scope = scopeOf(rows, lookups);
    List<@Nullable Key> arguments = new ArrayList<>();
    for (AggregateCall call : grouping == null ? List.<AggregateCall>of() : grouping.aggregates()) {
      boolean counts = evaluator.holds(call.filter(), scope);
      arguments.add(counts ? evaluator.key(call.arguments(), scope) : null);
    }
    return new Match(rows, lookups, evaluator.key(groupBy, scope), arguments);
  }

  final Scope scopeOf(@Nullable Match match) {
    return match == null ? scope(new Row[windows.size()]) : scopeOf(match.rows(), match.lookups());
  }

  final Scope scopeOf(List<@Nullable Held> rows, @Nullable Row lookups) {
    Scope scope = scope(new Row[windows.size()]);
    for (int source = 0; source < rows.size(); source++) {
      Held held = rows.get(source);
      scope.setSource(source, held == null ? null : held.row);
    }
    scope.setArea(Area.LOOKUP, lookups);
    scope.setArea(Area.SLICE, bounds);
    return scope;
  }

  /** Puts a group's key and aggregates in a scope, and says whether it satisfies HAVING. */
  final boolean fillGroup(
      Scope scope, Key group, List<Match> members, Comparator<Match> firstToLast) {
    if (grouping == null) {
      return true;
    }
    Row aggregates = new Row(grouping.aggregates().size());
    for (int index = 0; index < aggregates.width(); index++) {
      AggregateCall call = grouping.aggregates().get(index);
      aggregates.setBoxed(index, call.type(), Aggregates.of(call, index, members, firstToLast));
    }
    scope.setArea(Area.KEY, group.toRow(groupBy));
    scope.setArea(Area.AGGREGATE, aggregates);
    return evaluator.holds(grouping.having(), scope);
  }

  /** The results of ordinary SQL over these matches; other columns come from a group's last one. */
  final List<Result> resultsOf(List<Match> matches) {
    List<List<Match>> sets =
        grouping == null
            ? matches.stream().map(List::of).toList()
            : List.copyOf(byGroup(matches).values());
    List<Result> results = new ArrayList<>();
    for (List<Match> members : sets) {
      Match last = members.get(members.size() - 1);
      Scope scope = scopeOf(last);
      if (fillGroup(scope, last.group(), members, AS_LISTED)) {
        results.add(output.result(scope, true));
      }
    }
    return results;
  }

  /** Joins one more source, by nested loops. */
  final List<List<@Nullable Held>> link(
      List<List<@Nullable Held>> left, int width, Link link, List<Held> right) {
    run.charge(left.size() * right.size() / 20);
    List<List<@Nullable Held>> rows = new ArrayList<>();
    List<Held> unmatched = new ArrayList<>(right);
    for (List<@Nullable Held> prefix : left) {
      int size = rows.size();
      for (Held held : right) {
        List<@Nullable Held> pair = plus(prefix, held);
        if (evaluator.holds(link.on(), scopeOf(pair, null))) {
          rows.add(pair);
          unmatched.remove(held);
        }
      }
      if (rows.size() == size && (link.kind() == Link.Kind.LEFT || link.kind() == Link.Kind.FULL)) {
        rows.add(plus(prefix, null));
      }
    }
    if (link.kind() == Link.Kind.RIGHT || link.kind() == Link.Kind.FULL) {
      List<@Nullable Held> padding = new ArrayList<>(Collections.nCopies(width, null));
      unmatched.forEach(held -> rows.add(plus(padding, held)));
    }
    return rows;
  }

  private static List<@Nullable Held> plus(List<@Nullable Held> prefix, @Nullable Held held) {
    List<@Nullable Held> rows = new ArrayList<>(prefix);
    rows.add(held);
    return rows;
  }

  static Map<Key, List<Match>> byGroup(List<Match> matches) {
    Map<Key, List<Match>> groups = new TreeMap<>();
    matches.forEach(
        match -> groups.computeIfAbsent(match.group(), key -> new ArrayList<>()).add(match));
    return groups;
  }

  private void remember(int index, Lookup lookup, Step step) {
    Map<Key, List<Held>> history = histories.computeIfAbsent(index, unused -> new HashMap<>());
    for (Held held : step.arrivals()) {
      List<Held> earlier = history.computeIfAbsent(keyOf(lookup, held), key -> new ArrayList<>());
      if (earlier.size() >= lookup.offset()) {
        held.previous.put(index, earlier.get(earlier.size() - lookup.offset()).row);
      }
      earlier.add(held);
    }
    NaiveWindow window = windows.get(lookup.source());
    if (window.hasTimePolicy()) {
      List<Key> keys = window.stored().stream().map(held -> keyOf(lookup, held)).toList();
      heldKeys.getOrDefault(index, List.of()).stream()
          .filter(key -> !keys.contains(key))
          .forEach(history::remove);
      heldKeys.put(index, keys);
    }
  }

  private Key keyOf(Lookup lookup, Held held) {
    return evaluator.key(lookup.per(), evaluator.scope(held.row));
  }

  private Row lookups(List<@Nullable Held> rows) {
    Row values = new Row(query.lookups().size());
    for (int index = 0; index < values.width(); index++) {
      Lookup lookup = query.lookups().get(index);
      Held current = rows.get(lookup.source());
      Row found = current == null ? null : find(index, lookup, current);
      if (found != null) {
        values.setBoxed(
            index, lookup.value().type(), evaluator.value(lookup.value(), scope(found)));
      }
    }
    return values;
  }

  private @Nullable Row find(int index, Lookup lookup, Held current) {
    if (lookup.kind() == Lookup.Kind.PREV) {
      return current.previous.get(index);
    }
    NaiveWindow window = windows.get(lookup.source());
    Comparator<Held> order = window.firstToLast();
    return window.rows().stream()
        .filter(held -> held.per.equals(current.per))
        .sorted(lookup.kind() == Lookup.Kind.FIRST ? order : order.reversed())
        .skip(lookup.offset())
        .findFirst()
        .map(held -> held.row)
        .orElse(null);
  }
}
