package dev.millrace.engine.query;

import dev.millrace.engine.window.RunningWindow;
import dev.millrace.state.Codecs;
import dev.millrace.state.KeyWalk;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.Bytes;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Visits each key of a table once, in order and in pieces, with its progress in the state. */
final class TableRound {
  private final Table<?> table;

  /** The least key that may be still to come. It is empty before the first piece. */
  private final Single<byte[]> from;

  private @Nullable KeyWalk walk;

  TableRound(Table<?> table, StateOwner state) {
    this.table = table;
    from = state.single("from", Codecs.BYTES, () -> Bytes.EMPTY);
  }

  boolean isUnderWay() {
    return from.get().length > 0;
  }

  /**
   * Visits a piece of the keys, and says whether that was all. The next call then starts again.
   *
   * @param visit says how much work it has done, in rows or groups
   */
  boolean piece(ToLongFunction<byte[]> visit) {
    KeyWalk keys = walk == null ? table.walk(Bytes.EMPTY, from.get()) : walk;
    long work = 0;
    for (byte[] key = keys.next(); key != null; key = keys.next()) {
      work += visit.applyAsLong(key);
      if (work >= RunningWindow.PIECE) {
        walk = keys;
        from.set(Bytes.successor(key));
        return false;
      }
    }
    walk = null;
    if (isUnderWay()) {
      from.clear();
    }
    return true;
  }
}
