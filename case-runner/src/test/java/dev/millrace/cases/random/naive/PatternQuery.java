package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.model.pattern.Shape;
import dev.millrace.model.plan.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches a pattern by trying every combination of the rows so far. It drops no row. */
final class PatternQuery extends Statement {
  /** An arrival, and the aliases whose filters it passed. */
  private record Taken(Row row, int number, BitSet aliases) {}

  /** No row of an alias may count between two rows; a missing one is an end of the pattern. */
  private record Gap(int alias, @Nullable Taken after, @Nullable Taken before) {}

  /** Rows that match a term, by their aliases, if the gaps turn out to be empty. */
  private record Found(Map<Integer, Taken> rows, List<Gap> gaps) {
    Taken first() {
      return Collections.min(rows.values(), Comparator.comparingInt(Taken::number));
    }

    Taken last() {
      return Collections.max(rows.values(), Comparator.comparingInt(Taken::number));
    }

    Found with(Found other, List<Gap> between) {
      Map<Integer, Taken> both = new HashMap<>(rows);
      both.putAll(other.rows);
      return new Found(both, Stream.of(gaps, other.gaps, between).flatMap(List::stream).toList());
    }
  }

  private final Operator.Match plan;
  private final RowPattern pattern;
  private final long interval;
  private final NaiveOutput output;
  private final List<Taken> taken = new ArrayList<>();
  private final Set<Taken> used = new HashSet<>();

  PatternQuery(Operator.Match plan, RowPattern pattern, NaiveRun run) {
    super(plan, run);
    this.plan = plan;
    this.pattern = pattern;
    interval = pattern.shape().interval();
    output = new NaiveOutput(plan.results(), run);
  }

  @Override
  void onStep(int source, Step step, boolean triggers) {
    Taken arrival = new Taken(step.arrivals().get(0).row, taken.size(), new BitSet());
    for (int alias = 0; alias < pattern.aliases().size(); alias++) {
      if (pattern.sourceOf(alias) == source
          && evaluator.holds(
              pattern.aliases().get(alias).filter(), scopeOf(Map.of(alias, arrival)))) {
        arrival.aliases().set(alias);
      }
    }
    taken.add(arrival);
    if (!pattern.endsInAbsence()) {
      publish(found -> found.last().equals(arrival));
    }
  }

  @Override
  void fireOutput(long instant) {
    output.fire(instant);
    if (nextDeadline(instant - 1) == instant) {
      publish(found -> found.first().row().time() + interval == instant);
    }
  }

  @Override
  long nextInstant(long clock) {
    return Math.min(output.nextInstant(clock), nextDeadline(clock));
  }

  private long nextDeadline(long clock) {
    return taken.stream()
        .mapToLong(each -> each.row().time() + interval)
        .filter(deadline -> pattern.endsInAbsence() && deadline > clock)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  private void publish(Predicate<Found> isDecided) {
    Set<Map<Integer, Taken>> matches = new TreeSet<>(this::compare);
    for (Found found : pattern.shape().accept(new Combinations())) {
      if (isDecided.test(found)
          && satisfies(found.rows(), -1)
          && found.gaps().stream().allMatch(gap -> isEmpty(gap, found))) {
        matches.add(found.rows());
      }
    }
    List<Result> results = new ArrayList<>();
    for (Map<Integer, Taken> match : matches) {
      if (Collections.disjoint(match.values(), used)) {
        match.keySet().stream()
            .filter(alias -> pattern.aliases().get(alias).once())
            .forEach(alias -> used.add(match.get(alias)));
        if (evaluator.holds(plan.where(), scopeOf(match))) {
          results.add(output.result(scopeOf(match), true));
        }
      }
    }
    output.accept(results, List.of());
  }

  private int compare(Map<Integer, Taken> one, Map<Integer, Taken> other) {
    return Arrays.compare(numbers(one), numbers(other));
  }

  private int[] numbers(Map<Integer, Taken> match) {
    return IntStream.range(0, pattern.aliases().size())
        .map(alias -> match.containsKey(alias) ? match.get(alias).number() : -1)
        .toArray();
  }

  private boolean isEmpty(Gap gap, Found found) {
    for (Taken each : taken) {
      Map<Integer, Taken> rows = new HashMap<>(found.rows());
      rows.put(gap.alias(), each);
      if (each.aliases().get(gap.alias())
          && (gap.after() == null
              ? found.last().row().time() - each.row().time() < interval
              : each.number() > gap.after().number())
          && (gap.before() == null || each.number() < gap.before().number())
          && satisfies(rows, gap.alias())) {
        return false;
      }
    }
    return true;
  }

  /** ON, and the conditions on a negated alias or else those on none. */
  private boolean satisfies(Map<Integer, Taken> rows, int negated) {
    Scope scope = scopeOf(rows);
    for (List<Expression> tie : pattern.ties()) {
      List<@Nullable Object> values = new ArrayList<>();
      tie.stream()
          .filter(value -> rows.containsKey(Expressions.sources(value).nextSetBit(0)))
          .forEach(value -> values.add(evaluator.value(value, scope)));
      if (values.size() > 1 && (values.contains(null) || new HashSet<>(values).size() > 1)) {
        return false;
      }
    }
    return pattern.conditions().stream()
        .filter(
            condition ->
                negated >= 0
                    ? Expressions.sources(condition).get(negated)
                    : Expressions.sources(condition).stream()
                        .noneMatch(alias -> pattern.aliases().get(alias).negated()))
        .allMatch(condition -> evaluator.holds(condition, scope));
  }

  private Scope scopeOf(Map<Integer, Taken> rows) {
    Scope scope = scope(new Row[pattern.aliases().size()]);
    rows.forEach((alias, each) -> scope.setSource(alias, each.row()));
    return scope;
  }

  private final class Combinations implements Shape.Visitor<List<Found>> {
    @Override
    public List<Found> one(Shape.One one) {
      return taken.stream()
          .filter(each -> each.aliases().get(one.alias()))
          .filter(each -> evaluator.now() - each.row().time() <= interval)
          .map(each -> new Found(Map.of(one.alias(), each), List.of()))
          .toList();
    }

    @Override
    public List<Found> inOrder(Shape.InOrder sequence) {
      List<Found> starts = new ArrayList<>();
      for (Found first : sequence.terms().get(0).accept(this)) {
        starts.add(first.with(first, gaps(sequence, 0, null, first.first())));
      }
      for (int i = 1; i < sequence.terms().size(); i++) {
        List<Found> longer = new ArrayList<>();
        for (Found term : sequence.terms().get(i).accept(this)) {
          for (Found start : starts) {
            if (start.last().number() < term.first().number()) {
              longer.add(start.with(term, gaps(sequence, i, start.last(), term.first())));
            }
          }
        }
        starts = charged(longer);
      }
      return starts.stream()
          .map(all -> all.with(all, gaps(sequence, sequence.terms().size(), all.last(), null)))
          .toList();
    }

    @Override
    public List<Found> all(Shape.All all) {
      List<Found> found = List.of(new Found(Map.of(), List.of()));
      for (Shape term : all.terms()) {
        List<Found> more = new ArrayList<>();
        for (Found one : term.accept(this)) {
          found.stream()
              .filter(other -> Collections.disjoint(one.rows().values(), other.rows().values()))
              .forEach(other -> more.add(other.with(one, List.of())));
        }
        found = charged(more);
      }
      return found;
    }

    @Override
    public List<Found> any(Shape.Any any) {
      return any.terms().stream().flatMap(term -> term.accept(this).stream()).toList();
    }

    @Override
    public List<Found> within(Shape.Within within) {
      return within.term().accept(this).stream()
          .filter(each -> each.last().row().time() - each.first().row().time() < within.interval())
          .toList();
    }

    private List<Found> charged(List<Found> found) {
      run.charge(found.size() / 2);
      return found;
    }

    private List<Gap> gaps(
        Shape.InOrder sequence, int index, @Nullable Taken after, @Nullable Taken before) {
      return sequence.absent().get(index).stream()
          .map(alias -> new Gap(alias, after, before))
          .toList();
    }
  }
}
