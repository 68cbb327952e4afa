package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;

/** The stored form and the size of the objects of a {@link Table} or a {@link Single}. */
public interface Codec<V> {
  void write(V value, ByteWriter out);

  V read(ByteReader in);

  /** About how much heap the value keeps alive. It is asked often, so it must not walk far. */
  long heapBytes(V value);

  /** Whether the value says no more than its absence would. It is then removed, not stored. */
  default boolean isEmpty(V value) {
    return false;
  }
}
