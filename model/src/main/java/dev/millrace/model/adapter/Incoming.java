package dev.millrace.model.adapter;

import dev.millrace.model.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an input adapter has read. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public sealed interface Incoming {
  /** Where it came from, for the error stream: a file and line, say. */
  String place();

  /** Values for the columns of the stream, and the bytes that they were read from. */
  record Values(String place, Row row, byte @Nullable [] bytes) implements Incoming {}

  /**
   * A record in the stream's FORMAT. One without a value is a tombstone.
   *
   * @param partition of the source, whose records stay together and in order; -1 if it has none
   * @param millis its timestamp, or -1
   */
  record Encoded(
      String place,
      int partition,
      long millis,
      byte @Nullable [] key,
      byte @Nullable [] value,
      List<Header> headers)
      implements Incoming {}

  /** Something that is no row, and why. It goes to the error stream. */
  record Unreadable(String place, String detail, byte @Nullable [] bytes) implements Incoming {}

  /** A header of a record. */
  record Header(String name, byte @Nullable [] value) {}
}
