package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Window;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.Bytes;

/** A window's policy that is not about time: which rows of a pane have a place in it. */
interface Places {
  /** In place of an id. */
  long NONE = -1;

  /** Where a row is. */
  enum Place {
    IN_WINDOW,
    /** Outranked, but the time policy still holds it, so it may come back. */
    IN_RESERVE,
    NOWHERE
  }

  /** What the policy does to other rows to make a place. */
  interface Displaced {
    /** The row is gone. {@link #release} is called for it before this returns. */
    void evict(long id);

    /** The row has been moved to the reserve. */
    void outrank(long id);
  }

  /** With {@code ordered}, {@link #idAt} will be asked. */
  static Places of(
      Window window,
      boolean ordered,
      Displaced displaced,
      StateOwner state,
      OperatorContext context) {
    Capacity capacity = window.capacity();
    Places unlimited =
        ordered
            ? new RowPlaces(new Capacity.Rows(Long.MAX_VALUE, false), displaced, "a", state)
            : new Unlimited();
    if (capacity == null) {
      return unlimited;
    }
    return capacity.accept(
        new Capacity.Visitor<>() {
          @Override
          public Places rows(Capacity.Rows rows) {
            return new RowPlaces(rows, displaced, "c", state);
          }

          @Override
          public Places buckets(Capacity.Buckets buckets) {
            return new BucketPlaces(buckets, unlimited, displaced, state, context);
          }

          @Override
          public Places ranked(Capacity.Ranked ranked) {
            return new RankedPlaces(ranked, window.lifetime() != null, displaced, state, context);
          }
        });
  }

  /** The key that the policy goes by. */
  default byte[] by(Row row) {
    return Bytes.EMPTY;
  }

  Place admit(StoredRow row);

  /** Forgets a row, and says whether it was in the window rather than in reserve. */
  boolean release(StoredRow row);

  /** Gives one free place to a row of the reserve, and says which; {@link #NONE} when done. */
  default long bringBack() {
    return NONE;
  }

  /** The row so far from the pane's FIRST or LAST, or {@link #NONE}. */
  long idAt(byte[] pane, long offset, boolean fromLast);

  /** No policy, and nobody who asks for the order. */
  final class Unlimited implements Places {
    @Override
    public Place admit(StoredRow row) {
      return Place.IN_WINDOW;
    }

    @Override
    public boolean release(StoredRow row) {
      return true;
    }

    @Override
    public long idAt(byte[] pane, long offset, boolean fromLast) {
      throw new IllegalStateException("the window keeps no order");
    }
  }
}
