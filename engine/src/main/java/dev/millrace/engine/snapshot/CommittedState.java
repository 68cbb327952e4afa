package dev.millrace.engine.snapshot;

import dev.millrace.state.store.ByteRanges;
import java.util.List;

/** The committed stores of a running plan. */
public interface CommittedState {
  /** The keys with {@code from <= key < to}. */
  @SuppressWarnings("ArrayRecordComponent")
  record Range(byte[] from, byte[] to) {}

  /** Opens a cursor on each range of one task's store, all as of the same commit. */
  List<ByteRanges.Cursor> open(int stage, int task, List<Range> ranges);
}
