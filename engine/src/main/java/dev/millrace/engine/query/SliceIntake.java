package dev.millrace.engine.query;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.window.PreviousRows;
import dev.millrace.engine.window.Reading;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** What all tumbling slices have in common: their bounds, PREV, WHERE and the timer that closes. */
final class SliceIntake {
  private static final int WINDOW_START = 0;
  private static final int WINDOW_END = 1;

  /** At the latest row. */
  final Scope arriving;

  /** For the results, whose variables stay as they were when the slice closed. */
  final Scope result;

  private final long size;
  private final Row bounds = new Row(2);
  private final PreviousRows previous;
  private final Condition where;
  private final LongConsumer moved;
  private final Period period;

  /**
   * Rebuilds the open slice, if there is one.
   *
   * @param moved told the end of each slice before its first row, and at once after a rebuild
   * @param drain publishes a piece of the closed slice, and says whether that was all
   */
  SliceIntake(
      Operator.Slice plan, LongConsumer moved, BooleanSupplier drain, OperatorContext context) {
    this.moved = moved;
    size = plan.bounds().period();
    Row lookups = new Row(plan.lookups().size());
    arriving = context.newScope(1);
    arriving.setArea(Area.LOOKUP, lookups);
    arriving.setArea(Area.SLICE, bounds);
    result = context.newScope(1);
    result.setArea(Area.SLICE, bounds);
    Reading reading = new Reading(plan, 0, Phase.CLOSE, List.of(), false, lookups);
    previous = new PreviousRows(reading, context.state().part("w"), context);
    where = context.compiler().condition(plan.where());
    TurnCells cells = new TurnCells(plan, result, context);
    period = new Period(plan.bounds(), Phase.CLOSE, () -> cells.during(drain), context);
    setBounds();
  }

  /** Points {@link #arriving} at a row, and says whether it belongs in the slice. */
  boolean take(Row row) {
    if (period.moveTo(row.time())) {
      setBounds();
    }
    previous.arrive(row);
    arriving.setSource(0, row);
    if (!where.holds(arriving)) {
      return false;
    }
    period.open();
    return true;
  }

  private void setBounds() {
    bounds.setLong(WINDOW_START, Micros.plus(period.end(), -size));
    bounds.setLong(WINDOW_END, period.end());
    moved.accept(period.end());
  }
}
