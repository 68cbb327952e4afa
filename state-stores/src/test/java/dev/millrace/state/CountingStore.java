package dev.millrace.state;

import dev.millrace.state.store.ByteStore;
import dev.millrace.state.store.MemoryStore;
import org.jspecify.annotations.Nullable;

/** A store in memory that counts what is asked of it. */
final class CountingStore implements ByteStore {
  final MemoryStore entries = new MemoryStore();
  int reads;
  int writes;
  int largestValue;

  @Override
  public byte @Nullable [] get(byte[] key) {
    reads++;
    return entries.get(key);
  }

  @Override
  public void put(byte[] key, byte[] value) {
    writes++;
    largestValue = Math.max(largestValue, value.length);
    entries.put(key, value);
  }

  @Override
  public void delete(byte[] key) {
    writes++;
    entries.delete(key);
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    return entries.scan(from, to);
  }
}
