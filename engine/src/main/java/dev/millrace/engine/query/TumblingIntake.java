package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Slicing;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Takes rows into the one tumbling slice that is open, and closes it. */
final class TumblingIntake {
  private final SliceIntake intake;
  private final long size;
  private final LongConsumer moved;
  private final Period period;

  /**
   * Rebuilds the open slice, if there is one.
   *
   * @param moved told the end of each slice before its first row, and at once after a rebuild
   * @param drain publishes a piece of the closed slice, and says whether that was all
   */
  TumblingIntake(
      Operator.Slice plan,
      Slicing.ByTime slices,
      SliceIntake intake,
      LongConsumer moved,
      BooleanSupplier drain,
      OperatorContext context) {
    this.intake = intake;
    this.moved = moved;
    size = slices.size();
    TurnCells cells = new TurnCells(plan, intake.result, context);
    period = new Period(slices.starts(), Phase.CLOSE, () -> cells.during(drain), context);
    setBounds();
  }

  /** As {@link SliceIntake#take}, with the bounds of the row's slice. */
  boolean take(Row row) {
    if (period.moveTo(row.time())) {
      setBounds();
    }
    if (!intake.take(row)) {
      return false;
    }
    period.open();
    return true;
  }

  /** Opens the slice of a row that is known to satisfy WHERE, and has no lookups. */
  void enter(long time) {
    if (period.moveTo(time)) {
      setBounds();
    }
    period.open();
  }

  /** Whether the slice has a row, and so has its timer set. */
  boolean isOpen() {
    return period.isOpen();
  }

  private void setBounds() {
    intake.bounds.set(Micros.plus(period.end(), -size), period.end());
    moved.accept(period.end());
  }
}
