package dev.millrace.engine.query;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.window.PreviousRows;
import dev.millrace.engine.window.Reading;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import java.util.List;

/** What all slices of one source have in common: PREV, WHERE and the bounds. */
final class SliceIntake {
  /** At the latest row. */
  final Scope arriving;

  /** For the results. */
  final Scope result;

  final Bounds bounds = new Bounds();

  private final PreviousRows previous;
  private final Condition where;

  /** WINDOW_START and WINDOW_END. */
  static final class Bounds {
    private final Row values = new Row(2);

    void showIn(Scope scope) {
      scope.setArea(Area.SLICE, values);
    }

    void set(long start, long end) {
      values.setLong(0, start);
      values.setLong(1, end);
    }
  }

  SliceIntake(Operator.Slice plan, OperatorContext context) {
    Row lookups = new Row(plan.lookups().size());
    arriving = context.newScope(1);
    arriving.setArea(Area.LOOKUP, lookups);
    bounds.showIn(arriving);
    result = context.newScope(1);
    bounds.showIn(result);
    Reading reading = new Reading(plan, 0, Phase.CLOSE, List.of(), false, lookups);
    previous = new PreviousRows(reading, context.state().part("w"), context);
    where = context.compiler().condition(plan.where());
  }

  /** Points {@link #arriving} at a row, and says whether it satisfies WHERE. */
  boolean take(Row row) {
    previous.arrive(row);
    arriving.setSource(0, row);
    return where.holds(arriving);
  }
}
