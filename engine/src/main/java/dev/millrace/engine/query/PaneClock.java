package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.window.Slicing;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/** Fires at the end of every pane, for as long as the newest row is needed, and then rests. */
final class PaneClock {
  private final Slicing.ByTime slices;
  private final LongUnaryOperator neededUntil;
  private final LongPredicate piece;
  private final Timer timer;
  private final Single<Long> due;
  private final Single<Long> last;

  /** The end of the newest row's pane, if a row has come since the rebuild. */
  private long paneEnd = Long.MIN_VALUE;

  /**
   * Sets the timer again, if it was running.
   *
   * @param neededUntil from the time of a row, the last instant at which something is due for it
   * @param piece does a piece of what is due at an instant, and says whether that was all
   */
  PaneClock(
      Slicing.ByTime slices,
      LongUnaryOperator neededUntil,
      LongPredicate piece,
      OperatorContext context) {
    this.slices = slices;
    this.neededUntil = neededUntil;
    this.piece = piece;
    due = context.state().single("due", Codecs.LONG, () -> Timer.NEVER);
    last = context.state().single("last", Codecs.LONG, () -> Long.MIN_VALUE);
    timer = context.timer(Phase.CLOSE, 1, this::fire);
    timer.set(due.get());
  }

  /** Takes note of a row, and says whether it is in a slice. */
  boolean enter(long time) {
    if (time < paneEnd) {
      return true;
    }
    long end = slices.paneEnd(time);
    if (!slices.covers(time) || end == Timer.NEVER) {
      return false;
    }
    paneEnd = end;
    last.set(neededUntil.applyAsLong(time));
    due.set(end);
    timer.set(end);
    return true;
  }

  /** The end of the pane of the row that has just entered. */
  long paneEnd() {
    return paneEnd;
  }

  private void fire(long time) {
    if (!piece.test(time)) {
      timer.set(time);
    } else if (time < last.get()) {
      due.set(slices.paneEnd(time));
      timer.set(due.get());
    } else {
      due.clear();
      last.clear();
    }
  }
}
