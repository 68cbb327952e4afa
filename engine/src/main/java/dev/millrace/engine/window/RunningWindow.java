package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Port;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import org.jspecify.annotations.Nullable;

/**
 * One source of an operator as it runs: its window, that window's timer, and its lookups. A source
 * with no window is like one that keeps all rows: they arrive and never leave.
 */
public final class RunningWindow {
  /** How many rows or groups one call of a timer deals with. */
  public static final int PIECE = 1024;

  private final Contents contents;
  private final WindowListener listener;
  private final Timer timer;
  private final boolean timed;

  /** The instant of a step that is only partly done. */
  private final Single<Long> unfinished;

  /** Rebuilds the window from its state, without calling the listener. */
  public RunningWindow(Reading reading, WindowListener listener, OperatorContext context) {
    StateOwner state = context.state().part("w" + reading.index());
    this.listener = listener;
    Sharing.Group twins = Sharing.of(reading.operator(), reading.index(), context);
    contents =
        twins != null
            ? SharedWindow.view(twins, reading, listener, context)
            : Contents.of(reading, listener, state, context);
    unfinished = state.single("u", Codecs.LONG, () -> Timer.NEVER);
    timer = context.timer(reading.phase(), 1 + reading.index(), this::expire);
    timed = Windows.of(reading.source()).lifetime() != null;
    if (timed) {
      timer.set(Math.min(unfinished.get(), contents.nextDeadline()));
    }
  }

  /** Takes a row on one of the source's ROWS and EDIT ports, and reports the whole step. */
  public void accept(Port port, Row row) {
    if (port.role() == Port.Role.EDIT) {
      contents.edit(port.index(), row);
    } else {
      contents.insert(row);
    }
    if (timed) {
      timer.set(contents.nextDeadline());
    }
  }

  /**
   * Fills the source's FIRST and LAST slots from the window that this row of the source belongs to,
   * as it is now; with no row they are NULL. For an arrival that is done unasked, and PREV too.
   */
  public void lookUp(@Nullable Row row) {
    contents.lookUp(row);
  }

  private void expire(long time) {
    boolean whole = contents.expire(time);
    if (!whole) {
      listener.expiryPaused();
    }
    if (whole && listener.finishExpiry()) {
      if (unfinished.get() != Timer.NEVER) {
        unfinished.clear();
      }
      timer.set(contents.nextDeadline());
    } else {
      unfinished.set(time);
      timer.set(time);
    }
  }
}
