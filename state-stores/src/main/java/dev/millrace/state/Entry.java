package dev.millrace.state;

import org.jspecify.annotations.Nullable;

/** What the cache knows of one key of a table. */
final class Entry<V> {
  /** This object, its key's header, and its slots in the index and the lists. */
  private static final int OVERHEAD_BYTES = 104;

  final Table<V> table;
  final byte[] key;
  final int hash;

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
