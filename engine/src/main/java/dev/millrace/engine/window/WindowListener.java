package dev.millrace.engine.window;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteWriter;

/**
 * The reader of a window. Of each step it hears first the rows that leave, then those that come
 * back, then the arrivals in order. No row both enters and leaves in one step.
 */
public interface WindowListener {
  /**
   * Writes what the reader works out once for each arrival and needs again when the row leaves. The
   * LOOKUP slots are filled, and {@link #arrived} follows at once.
   *
   * @param again the row is no arrival: a shared window keeps no notes, and has them worked out
   *     anew, so failures must not be reported a second time
   * @return whether the reader wants to hear of the row at all. It takes its place either way
   */
  default boolean annotate(Row row, ByteWriter note, boolean again) {
    return true;
  }

  /** An arrival, which has entered the window if it is {@code kept}. */
  void arrived(HeldRow row, boolean kept);

  /** A row that a ranking had left out is in the window now, under the id that it arrived with. */
  void returned(HeldRow row);

  /**
   * A row has left.
   *
   * @param due its time is up; such rows leave oldest first, and others in any order
   */
  void removed(HeldRow row, boolean due);

  /** More rows are due than one piece takes: what must outlive a rebuild has to be stored now. */
  default void expiryPaused() {}

  /**
   * The step of a timer is whole, so its results can be published. Does a bounded piece of that,
   * and says whether it is finished; if not, it is called again, after a rebuild too.
   */
  default boolean finishExpiry() {
    return true;
  }
}
