package dev.millrace.engine.window;

import dev.millrace.engine.operator.Timer;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;

/**
 * The changes of a {@link SharedWindow} that not all its readers have heard. It is empty after each
 * delivery, so only a commit between the readers' timers ever stores it.
 */
final class Journal {
  private final PagedDeque records;

  /** How many records each reader has read. */
  private final long[] read;

  private int upToDate;

  /** The instant of the timer's step that it holds, if it holds one. */
  long instant = Timer.NEVER;

  Journal(int readers, StateOwner state) {
    records = state.newDeque();
    read = new long[readers];
  }

  Journal(ByteReader in, StateOwner state) {
    records = state.readDeque(in);
    read = new long[in.readSize()];
    Arrays.setAll(read, reader -> in.readCount());
    upToDate = in.readSize();
    instant = in.readLong();
  }

  void write(ByteWriter out) {
    records.write(out);
    out.writeCount(read.length);
    for (long count : read) {
      out.writeCount(count);
    }
    out.writeCount(upToDate);
    out.writeLong(instant);
  }

  long heapBytes() {
    return 56 + records.heapBytes() + (long) Long.BYTES * read.length;
  }

  boolean isEmpty() {
    return records.isEmpty();
  }

  void append(ByteWriter record) {
    records.addLast(record);
    upToDate = 0;
  }

  boolean hasUnread(int reader) {
    return read[reader] < records.size();
  }

  /** The reader's next record, good until the next {@link #append}. */
  ByteReader next(int reader) {
    ByteReader record = records.get(read[reader]++);
    if (!hasUnread(reader) && ++upToDate == read.length) {
      records.clear();
      instant = Timer.NEVER;
      Arrays.fill(read, 0);
    }
    return record;
  }
}
