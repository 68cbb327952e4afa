package dev.millrace.state;

import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the cache knows of one key of a table. */
final class Entry<V> {
  /** This object, its key's header, and its slots in the index and the lists. */
  private static final int OVERHEAD_BYTES = 128;

  final Table<V> table;
  final byte[] key;
  final int hash;

  /** The key's first bytes and its length, which decide most comparisons without a visit to it. */
  private final long head;

  private final long neck;
  private final int length;

  /** Null if the key is known to be absent, and once the entry has left the cache. */
  @Nullable V value;

  /** How many records the store has for this key. */
  int storedParts;

  /** The place among all entries, or -1 once it has left the cache. */
  int slot = -1;

  /** The place among the dirty entries, or -1 if it is clean. */
  int dirtySlot = -1;

  long bytes;
  byte edits;
  boolean recentlyUsed;

  Entry(Table<V> table, byte[] key, int hash) {
    this.table = table;
    this.key = key;
    this.hash = hash;
    length = key.length;
    head = Bytes.wordAt(key, 0, length);
    neck = Bytes.wordAt(key, Long.BYTES, length);
  }

  /**
   * Sorts by table, and within one in the order of the store. Entries lie all over the heap, and
   * these lie together, so that a comparison seldom waits for memory.
   */
  record Rank(int table, long head, long neck, Entry<?> entry) implements Comparable<Rank> {
    @Override
    public int compareTo(Rank other) {
      if (table != other.table) {
        return Integer.compare(table, other.table);
      }
      if (head != other.head) {
        return Long.compareUnsigned(head, other.head);
      }
      return neck != other.neck
          ? Long.compareUnsigned(neck, other.neck)
          : Arrays.compareUnsigned(entry.key, other.entry.key);
    }
  }

  Rank rank() {
    return new Rank(table.number, head, neck, this);
  }

  boolean hasKey(byte[] bytes, int from, int to) {
    if (length > 2 * Long.BYTES) {
      return Arrays.equals(key, 0, length, bytes, from, to);
    }
    return length == to - from
        && head == Bytes.wordAt(bytes, from, to)
        && neck == Bytes.wordAt(bytes, from + Long.BYTES, to);
  }

  long measure() {
    return OVERHEAD_BYTES + key.length + (value == null ? 0 : table.codec().heapBytes(value));
  }

  void write() {
    table.write(this);
  }

  void evict() {
    table.evict(this);
  }
}
