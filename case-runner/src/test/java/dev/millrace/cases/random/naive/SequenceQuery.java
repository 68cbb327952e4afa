package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.pattern.RowSequence;
import dev.millrace.model.plan.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches a sequence by making each attempt afresh, over all the rows of its partition. */
final class SequenceQuery extends Statement {
  private static final int UNDECIDED = -1;

  private final Operator.Match plan;
  private final RowSequence sequence;
  private final NaiveOutput output;
  private final Map<Key, List<Row>> partitions = new HashMap<>();
  private final Map<Key, Integer> starts = new HashMap<>();

  /** The values of the variables and subqueries when each row of the attempt was tried. */
  private final Map<Key, Map<List<Integer>, Row>> cellsThen = new HashMap<>();

  SequenceQuery(Operator.Match plan, RowSequence sequence, NaiveRun run) {
    super(plan, run);
    this.plan = plan;
    this.sequence = sequence;
    output = new NaiveOutput(plan.results(), run);
  }

  @Override
  void onStep(int source, Step step, boolean triggers) {
    Row row = step.arrivals().get(0).row;
    Key key = evaluator.key(sequence.partitionBy(), scope(row));
    List<Row> rows = partitions.computeIfAbsent(key, unused -> new ArrayList<>());
    rows.add(row);
    List<Result> results = new ArrayList<>();
    while (true) {
      Attempt attempt =
          new Attempt(
              rows,
              starts.getOrDefault(key, 0),
              cellsThen.computeIfAbsent(key, unused -> new HashMap<>()));
      int next = attempt.make(results);
      if (next == UNDECIDED) {
        break;
      }
      starts.put(key, next);
      cellsThen.remove(key);
    }
    output.accept(results, List.of());
  }

  @Override
  void fireOutput(long instant) {
    output.fire(instant);
  }

  @Override
  long nextInstant(long clock) {
    return output.nextInstant(clock);
  }

  private final class Attempt {
    private final List<Row> rows;
    private final int start;
    private final Map<List<Integer>, Row> cells;
    private final List<List<Integer>> runs = new ArrayList<>();
    private final List<List<Match>> members = new ArrayList<>();

    Attempt(List<Row> rows, int start, Map<List<Integer>, Row> cells) {
      this.rows = rows;
      this.start = start;
      this.cells = cells;
    }

    /** Gives the row at which the search goes on. */
    int make(List<Result> results) {
      int at = start;
      for (RowSequence.Variable variable : sequence.variables()) {
        List<Integer> taken = new ArrayList<>();
        runs.add(taken);
        members.add(new ArrayList<>());
        boolean late = false;
        while (variable.star() || taken.isEmpty()) {
          if (at == rows.size()) {
            return UNDECIDED;
          }
          late = rows.get(at).time() - rows.get(start).time() >= sequence.within();
          taken.add(at);
          if (late || !evaluator.holds(variable.condition(), scopeAt(at))) {
            taken.remove(taken.size() - 1);
            break;
          }
          members.get(runs.size() - 1).add(member(scopeAt(at)));
          at++;
        }
        if (taken.isEmpty()
            || !evaluator.holds(variable.closing(), scopeAt(variable.star() ? at : at - 1))) {
          boolean skipsRun = sequence.variables().get(0).star() && !late;
          return start + Math.max(1, skipsRun ? runs.get(0).size() : 0);
        }
      }
      if (evaluator.holds(plan.where(), scope())) {
        results.add(output.result(scope(), true));
      }
      return at;
    }

    private Match member(Scope scope) {
      List<@Nullable Key> arguments = new ArrayList<>();
      sequence
          .aggregates()
          .forEach(each -> arguments.add(evaluator.key(each.call().arguments(), scope)));
      return new Match(List.of(), new Row(0), new Key(List.of()), arguments);
    }

    private Scope scopeAt(int at) {
      Scope scope = scope();
      Row now = Objects.requireNonNull(scope.area(Expression.Area.CELL));
      scope.setArea(
          Expression.Area.CELL,
          cells.computeIfAbsent(List.of(runs.size(), at), unused -> now.copy()));
      return scope;
    }

    private Scope scope() {
      Scope scope = SequenceQuery.this.scope(new Row[sequence.rows().size()]);
      for (int index = 0; index < sequence.rows().size(); index++) {
        RowSequence.RunRow named = sequence.rows().get(index);
        if (named.variable() < runs.size()) {
          List<Integer> taken = runs.get(named.variable());
          int at = taken.get(named.first() ? 0 : taken.size() - 1) - named.back();
          scope.setSource(index, at < 0 ? null : rows.get(at));
        }
      }
      Row counts = new Row(sequence.variables().size());
      IntStream.range(0, runs.size()).forEach(each -> counts.setLong(each, runs.get(each).size()));
      Row aggregates = new Row(sequence.aggregates().size());
      for (int index = 0; index < aggregates.width(); index++) {
        RowSequence.RunAggregate each = sequence.aggregates().get(index);
        if (each.variable() < runs.size()) {
          aggregates.setBoxed(
              index,
              each.call().type(),
              Aggregates.of(each.call(), index, members.get(each.variable()), Query.AS_LISTED));
        }
      }
      scope.setArea(Expression.Area.LOOKUP, counts);
      scope.setArea(Expression.Area.AGGREGATE, aggregates);
      return scope;
    }
  }
}
