package dev.millrace.state.store;

import org.jspecify.annotations.Nullable;

/**
 * The durable store of one task. It may be written at any time: the task reads its own writes at
 * once, and they become durable, all together, at the next commit. It keeps the arrays it is given.
 */
public interface ByteStore extends ByteRanges {
  byte @Nullable [] get(byte[] key);

  void put(byte[] key, byte[] value);

  void delete(byte[] key);
}
