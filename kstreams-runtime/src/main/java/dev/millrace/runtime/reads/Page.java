package dev.millrace.runtime.reads;

import dev.millrace.model.Micros;
import dev.millrace.runtime.report.SteadyClock;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.store.ByteRanges;
import java.util.function.Predicate;

/** Some entries of a range, each as its key and its value, and whether they are the last. */
record Page(ByteReader entries, boolean last) {
  private static final int FULL_BYTES = 1 << 20;

  /** A filter may pass nothing for a long time, and the caller must not take that for silence. */
  private static final long LONGEST_MICROS = Micros.PER_SECOND;

  /**
   * Adds a page to an answer that was begun at {@code began}, and says whether it is the last. If
   * the answer is full, the page is empty.
   */
  static boolean write(
      ByteRanges.Cursor cursor, Predicate<byte[]> wanted, long began, ByteWriter answer) {
    ByteWriter entries = new ByteWriter();
    boolean last = false;
    while (!last
        && answer.size() + entries.size() < FULL_BYTES
        && SteadyClock.micros() - began < LONGEST_MICROS) {
      last = !cursor.next();
      if (!last && wanted.test(cursor.value())) {
        entries.writeBytes(cursor.key());
        entries.writeBytes(cursor.value());
      }
    }
    answer.writeBytes(entries.toBytes());
    answer.writeByte(last ? 1 : 0);
    return last;
  }

  static Page read(ByteReader answer) {
    return new Page(new ByteReader(answer.readBytes()), answer.readByte() != 0);
  }
}
