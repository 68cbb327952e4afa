package dev.millrace.engine.aggregate;

import dev.millrace.state.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Where the row at hand stands among the others of its group. One object serves row after row. */
final class Place {
  private long sequence;
  private byte @Nullable [] age;
  private byte @Nullable [] rank;

  Place at(long newSequence) {
    sequence = newSequence;
    age = null;
    rank = null;
    return this;
  }

  Place at(byte[] newAge, byte[] newRank) {
    age = newAge;
    rank = newRank;
    return this;
  }

  /** Bytes that put older rows first. */
  byte[] age() {
    if (age == null) {
      ByteWriter bytes = new ByteWriter(Long.BYTES);
      bytes.writeSortableLong(sequence);
      age = bytes.array();
    }
    return age;
  }

  /** Bytes that order the rows from FIRST to LAST. */
  byte[] rank() {
    return rank == null ? age() : rank;
  }
}
