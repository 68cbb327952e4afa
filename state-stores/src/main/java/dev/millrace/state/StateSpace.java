package dev.millrace.state;

import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.store.ByteRanges;
import dev.millrace.state.store.ByteStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All the state of one task: a cache of heap objects over its store. One thread uses it.
 *
 * <p>Keys that begin with a zero byte are not its own: the task keeps its waiting rows there.
 */
public final class StateSpace implements AutoCloseable {
  /** What one commit should write at most, so that it stays a fraction of a second. */
  private static final long COMMIT_RECORDS = 100_000;

  private static final long COMMIT_BYTES = 16 << 20;

  /** About how much larger an object is than its stored form. */
  private static final int HEAP_PER_STORED_BYTE = 4;

  private static final int SWEEP_PIECE = 1000;

  private final Cache cache;
  private final StoredValues values;
  private final Map<String, StateOwner> owners = new HashMap<>();
  private boolean closed;

  public StateSpace(ByteStore store, CacheBudget budget) {
    cache = new Cache(budget);
    values = new StoredValues(store);
  }

  /** How the keys of all owners begin. */
  public static byte[] prefix() {
    return new byte[] {1};
  }

  /** The part of the space that belongs to the operator with this id. */
  public StateOwner owner(String id) {
    return owners.computeIfAbsent(
        id, absent -> new StateOwner(cache, values, StateOwner.prefixOf(id)));
  }

  /**
   * Drops cold objects if the cache is over its budget, writing the dirty ones first. The task
   * calls it between deliveries, so an operator may hold on to objects throughout a step. It is
   * called for every row, and costs one comparison when there is nothing to do.
   */
  public void trim() {
    cache.trim();
  }

  /** Writes everything that is dirty to the store. The task calls it once per commit. */
  public void flush() {
    cache.flush();
    values.resetCounts();
  }

  /** Whether so much is dirty that a commit should come early. */
  public boolean wantsCommit() {
    return cache.dirty().size() + values.recordsWritten() > COMMIT_RECORDS
        || cache.dirtyBytes() / HEAP_PER_STORED_BYTE + values.bytesWritten() > COMMIT_BYTES;
  }

  /**
   * Deletes some of what belongs to owners that nobody has asked for.
   *
   * @param from empty at first, and then what the last call gave
   * @return null if nothing is left to delete
   */
  public byte @Nullable [] sweep(byte[] from) {
    List<byte[]> known = owners.keySet().stream().map(StateOwner::prefixOf).toList();
    byte[] next = from.length == 0 ? prefix() : from;
    while (true) {
      List<byte[]> keys = new ArrayList<>();
      byte[] owner = null;
      try (ByteRanges.Cursor cursor = values.store().scan(next, Bytes.afterPrefix(prefix()))) {
        while (owner == null && keys.size() < SWEEP_PIECE && cursor.next()) {
          byte[] key = cursor.key();
          owner =
              known.stream().filter(prefix -> Bytes.startsWith(key, prefix)).findAny().orElse(null);
          if (owner == null) {
            keys.add(key);
          }
        }
      }
      if (!keys.isEmpty()) {
        keys.forEach(values.store()::delete);
        return Bytes.successor(keys.get(keys.size() - 1));
      }
      if (owner == null) {
        return null;
      }
      next = Bytes.afterPrefix(owner);
    }
  }

  /** About how much heap the cache holds. */
  public long heapBytes() {
    return cache.heapBytes();
  }

  /** Gives the cache's share back to the budget, and writes nothing. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      cache.close();
    }
  }
}
