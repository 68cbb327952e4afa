package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.state.StateOwner;
import java.util.List;

/** A stream, or KEEP ALL with no edits. No row ever leaves, so none has to be stored. */
final class EndlessWindow implements Contents {
  private final Arrivals arrivals;
  private final WindowListener listener;

  EndlessWindow(
      Reading reading, WindowListener listener, StateOwner state, OperatorContext context) {
    this.arrivals = new Arrivals(reading, List.of(), listener, state, context);
    this.listener = listener;
  }

  @Override
  public void insert(Row row) {
    arrivals.take(row).reportArrival(listener, true);
  }
}
