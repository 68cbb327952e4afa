package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.window.Schedule;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import java.util.function.BooleanSupplier;

/**
 * The time from one boundary to the next: a tumbling slice, or the life of a jumping window. Only
 * one is open at a time, because a boundary's timer comes before any row of the next period.
 */
final class Period {
  private final Schedule boundaries;
  private final BooleanSupplier drain;
  private final Timer timer;

  /** The end of the period that has rows, or NEVER. */
  private final Single<Long> stored;

  private long end;
  private boolean open;

  /** {@code drain} lets go of a piece of the period's rows, and says whether that was all. */
  Period(Schedule boundaries, Phase phase, BooleanSupplier drain, OperatorContext context) {
    this.boundaries = boundaries;
    this.drain = drain;
    stored = context.state().single("p", Codecs.LONG, () -> Timer.NEVER);
    timer = context.timer(phase, 1, this::close);
    open = stored.get() != Timer.NEVER;
    end = open ? stored.get() : Long.MIN_VALUE;
    timer.set(stored.get());
  }

  long end() {
    return end;
  }

  boolean isOpen() {
    return open;
  }

  /** Moves to the period of a row's timestamp, and says whether that is another one. */
  boolean moveTo(long time) {
    if (time < end) {
      return false;
    }
    if (open) {
      throw new IllegalStateException("a row stamped " + time + " came before the close at " + end);
    }
    end = boundaries.after(time);
    return true;
  }

  /** The period has a row now, so it has to be closed. */
  void open() {
    if (!open && end != Timer.NEVER) {
      open = true;
      stored.set(end);
      timer.set(end);
    }
  }

  private void close(long time) {
    if (drain.getAsBoolean()) {
      open = false;
      stored.clear();
    } else {
      timer.set(time);
    }
  }
}
