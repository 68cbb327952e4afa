package dev.millrace.model.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate in Java, found by {@link java.util.ServiceLoader}. Rows with a NULL are skipped. */
public interface AggregatePlugIn extends PlugIn {
  /** The accumulator of a group with no rows. */
  Accumulator create();

  /** An accumulator that goes on exactly as the one that saved these bytes would have. */
  Accumulator restore(byte[] saved);

  /**
   * The state of one group, used by one thread at a time. Over a window whose rows leave, a new one
   * is given all the group's rows for each result, unless it is {@link Reversible}.
   */
  interface Accumulator {
    void add(List<Object> arguments);

    /** The result so far, or null for NULL. It must change nothing. */
    @Nullable Object result();

    byte[] save();
  }

  /** An accumulator that can forget a row, so that its cost does not grow with the window. */
  interface Reversible extends Accumulator {
    /** Takes back an earlier {@link #add} of equal arguments. */
    void remove(List<Object> arguments);
  }
}
