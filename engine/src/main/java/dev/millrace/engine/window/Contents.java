package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.Row;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Window;
import dev.millrace.state.StateOwner;
import org.jspecify.annotations.Nullable;

/** The rows of a window, in the cheapest form that its policies and its reader allow. */
interface Contents {
  static Contents of(
      Reading reading, WindowListener listener, StateOwner state, OperatorContext context) {
    Window window = Windows.of(reading.source());
    Lifetime lifetime = window.lifetime();
    Capacity capacity = window.capacity();
    boolean lookupsFollowRows =
        reading.lookups().stream()
            .filter(lookup -> lookup.source() == reading.index())
            .anyMatch(lookup -> lookup.kind() != Lookup.Kind.PREV || lifetime != null);
    if (window.edits().isEmpty() && !lookupsFollowRows) {
      if (lifetime == null && capacity == null) {
        return new EndlessWindow(reading, listener, state, context);
      }
      if (lifetime == null && capacity instanceof Capacity.Rows rows) {
        return new CountWindow(rows, reading, listener, state, context);
      }
      if (capacity instanceof Capacity.Rows rows && !(lifetime instanceof Lifetime.PerRow)) {
        return new CountAndTimeWindow(rows, reading, listener, state, context);
      }
      if (capacity == null) {
        return lifetime instanceof Lifetime.PerRow
            ? new LeaseWindow(reading, listener, state, context)
            : new TimeWindow(reading, listener, state, context);
      }
    }
    return new GeneralWindow(reading, listener, state, context);
  }

  void insert(Row row);

  default void edit(int index, Row trigger) {
    throw new IllegalArgumentException("the window has no edit " + index);
  }

  /** When the next row is due, or {@link Timer#NEVER}. */
  default long nextDeadline() {
    return Timer.NEVER;
  }

  /** Does a piece of the step at this instant, and says whether the step is whole. */
  default boolean expire(long time) {
    return true;
  }

  default void lookUp(@Nullable Row row) {}
}
