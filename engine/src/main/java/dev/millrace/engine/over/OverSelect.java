package dev.millrace.engine.over;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.PreviousRows;
import dev.millrace.engine.window.Reading;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Frame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A query whose aggregates have OVER clauses. Those with equal clauses share their rows. */
public final class OverSelect implements RunningOperator {
  private final Scope scope;
  private final PreviousRows previous;
  private final Condition where;
  private final Condition having;
  private final FrameRows[] frames;
  private final Row results;
  private final Publisher publisher;

  public OverSelect(Operator.Over plan, OperatorContext context) {
    Row lookups = new Row(plan.lookups().size());
    results = new Row(plan.calls().size());
    scope = context.newScope(1);
    scope.setArea(Area.LOOKUP, lookups);
    scope.setArea(Area.AGGREGATE, results);
    previous =
        new PreviousRows(
            new Reading(plan, 0, Phase.DROP, List.of(), false, lookups), context.state(), context);
    where = context.compiler().condition(plan.where());
    having = context.compiler().condition(plan.having());
    publisher = Publisher.of(plan.results(), context);

    Map<Frame, List<Integer>> slots =
        IntStream.range(0, plan.calls().size())
            .boxed()
            .collect(
                groupingBy(slot -> plan.calls().get(slot).frame(), LinkedHashMap::new, toList()));
    List<FrameRows> all = new ArrayList<>();
    slots.forEach((frame, own) -> all.add(new FrameRows(plan, frame, own, all.size(), context)));
    frames = all.toArray(FrameRows[]::new);
  }

  @Override
  public void accept(int port, Row row) {
    previous.arrive(row);
    scope.setSource(0, row);
    if (!where.holds(scope)) {
      return;
    }

    boolean due = true;
    for (FrameRows frame : frames) {
      due &= frame.add(scope, row.time());
    }
    if (due) {
      combine(0);
      publisher.publish();
    }
  }

  /** Adds the cross product of the results of the frames from this one on, while it is allowed. */
  private boolean combine(int first) {
    if (first == frames.length) {
      return !having.holds(scope) || publisher.add(scope, true);
    }
    FrameRows frame = frames[first];
    for (boolean more = frame.results(results); more; more = frame.nextResults(results)) {
      if (!combine(first + 1)) {
        return false;
      }
    }
    return true;
  }
}
