package dev.millrace.connectors.field;

import org.jspecify.annotations.Nullable;

/** Finds the values of some columns in bytes of one format. It belongs to one thread. */
public interface Fields {
  /**
   * Puts each value that is there at its column's index, as {@link ValueReader#row} takes it.
   *
   * @throws dev.millrace.connectors.UnreadableException if the bytes are not in the format
   */
  void find(byte[] bytes, @Nullable Object[] found);
}
