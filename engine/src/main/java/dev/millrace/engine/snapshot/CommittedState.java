package dev.millrace.engine.snapshot;

import dev.millrace.state.store.ByteRanges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The committed stores of a running plan. */
public interface CommittedState {
  /** The keys with {@code from <= key < to}. Rows that fail the filter may be left out. */
  @SuppressWarnings("ArrayRecordComponent")
  record Range(byte[] from, byte[] to, @Nullable RowFilter filter) {
    public Range(byte[] from, byte[] to) {
      this(from, to, null);
    }
  }

  /** Opens a cursor on each range of one task's store, all as of the same commit. */
  List<ByteRanges.Cursor> open(int stage, int task, List<Range> ranges);
}
