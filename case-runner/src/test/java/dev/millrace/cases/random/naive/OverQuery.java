package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Frame;
import dev.millrace.model.query.Grouping;
import java.util.ArrayList;
import java.util.List;

/** OVER: it keeps every row, and picks each frame out of them afresh. */
final class OverQuery extends Query {
  private final Operator.Over over;
  private final List<Match> seen = new ArrayList<>();

  OverQuery(Operator.Over over, NaiveRun run) {
    super(
        over,
        List.of(),
        new Grouping(List.of(), over.calls().stream().map(Frame.Call::aggregate).toList(), null),
        run);
    this.over = over;
  }

  @Override
  void answer(int source, Step step, boolean triggers) {
    for (Held held : step.arrivals()) {
      Match match = match(List.of(held));
      if (match != null) {
        seen.add(match);
        answer(match);
      }
    }
  }

  private void answer(Match current) {
    if (partitionOf(current, over.calls().get(0).frame()).size() % over.slide() != 0) {
      return;
    }
    Row values = new Row(over.calls().size());
    for (int index = 0; index < values.width(); index++) {
      AggregateCall call = over.calls().get(index).aggregate();
      List<Match> covered = covered(current, over.calls().get(index).frame());
      values.setBoxed(index, call.type(), Aggregates.of(call, index, covered, AS_LISTED));
    }
    Scope scope = scopeOf(current);
    scope.setArea(Area.AGGREGATE, values);
    if (evaluator.holds(over.having(), scope)) {
      output.accept(new ArrayList<>(List.of(output.result(scope, true))), List.of());
    }
  }

  private List<Match> covered(Match current, Frame frame) {
    List<Match> rows = partitionOf(current, frame);
    return switch (frame.reach()) {
      case UNLIMITED -> rows;
      case ROWS ->
          rows.subList((int) Math.max(0, rows.size() - 1 - frame.preceding()), rows.size());
      case RANGE ->
          rows.stream().filter(row -> timeOf(row) >= timeOf(current) - frame.preceding()).toList();
    };
  }

  private List<Match> partitionOf(Match current, Frame frame) {
    Key key = evaluator.key(frame.partitionBy(), scopeOf(current));
    return seen.stream()
        .filter(row -> evaluator.key(frame.partitionBy(), scopeOf(row)).equals(key))
        .toList();
  }

  private static long timeOf(Match match) {
    return match.rows().get(0).row.time();
  }
}
