package dev.millrace.state;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An open hash table of entries that is probed with a run of bytes, so without allocating. */
final class EntryIndex<V> {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final Entry<?>[] NO_ENTRIES = {};
  private static final int LEAST_CAPACITY = 8;
  private static final int KEPT_CAPACITY = 1 << 14;

  /** Keys come from users' rows, which must not be able to choose their collisions. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  /** Zero marks a free slot. Comparing these first spares a cache miss for each collision. */
  private int[] hashes = new int[LEAST_CAPACITY];

  private @Nullable Entry<V>[] entries = newEntries(LEAST_CAPACITY);
  private int size;

  /** Never zero. */
  static int hash(byte[] key, int from, int length) {
    long hash = SEED + length;
    int end = from + length;
    long last = 0;
    if (length >= Long.BYTES) {
      for (int i = from; i < end - Long.BYTES; i += Long.BYTES) {
        hash = mix(hash ^ (long) LONGS.get(key, i));
      }
      last = (long) LONGS.get(key, end - Long.BYTES);
    } else {
      for (int i = from; i < end; i++) {
        last = (last << 8) | (key[i] & 0xFF);
      }
    }
    return (int) mix(mix(hash ^ last)) | Integer.MIN_VALUE;
  }

  private static long mix(long value) {
    return (value * MULTIPLIER) ^ Math.multiplyHigh(value, MULTIPLIER);
  }

  int size() {
    return size;
  }

  @Nullable Entry<V> find(byte[] key, int from, int length, int hash) {
    int mask = hashes.length - 1;
    for (int i = hash & mask; hashes[i] != 0; i = (i + 1) & mask) {
      if (hashes[i] == hash) {
        Entry<V> entry = entries[i];
        if (entry != null && entry.hasKey(key, from, from + length)) {
          return entry;
        }
      }
    }
    return null;
  }

  void add(Entry<V> entry) {
    if (++size > hashes.length / 2) {
      resize(hashes.length * 2);
    }
    place(entry, entry.hash);
  }

  @SuppressWarnings("ReferenceEquality")
  void remove(Entry<V> entry) {
    int mask = hashes.length - 1;
    int hole = entry.hash & mask;
    while (entries[hole] != entry) {
      hole = (hole + 1) & mask;
    }
    // Later entries of the run move up, so that no probe ever has to step over a tombstone.
    for (int i = (hole + 1) & mask; hashes[i] != 0; i = (i + 1) & mask) {
      if (((i - hashes[i]) & mask) >= ((i - hole) & mask)) {
        hashes[hole] = hashes[i];
        entries[hole] = entries[i];
        hole = i;
      }
    }
    hashes[hole] = 0;
    entries[hole] = null;
    if (--size < hashes.length / 16 && hashes.length > KEPT_CAPACITY) {
      resize(hashes.length / 4);
    }
  }

  void forEach(Consumer<Entry<V>> action) {
    for (Entry<V> entry : entries) {
      if (entry != null) {
        action.accept(entry);
      }
    }
  }

  private void resize(int capacity) {
    int[] oldHashes = hashes;
    @Nullable Entry<V>[] oldEntries = entries;
    hashes = new int[capacity];
    entries = newEntries(capacity);
    for (int i = 0; i < oldHashes.length; i++) {
      if (oldHashes[i] != 0) {
        place(oldEntries[i], oldHashes[i]);
      }
    }
  }

  private void place(@Nullable Entry<V> entry, int hash) {
    int mask = hashes.length - 1;
    int i = hash & mask;
    while (hashes[i] != 0) {
      i = (i + 1) & mask;
    }
    hashes[i] = hash;
    entries[i] = entry;
  }

  @SuppressWarnings("unchecked") // It has no element, of any type.
  static <V> @Nullable Entry<V>[] noEntries() {
    return (Entry<V>[]) NO_ENTRIES;
  }

  @SuppressWarnings("unchecked") // Java has no generic array creation.
  static <V> @Nullable Entry<V>[] newEntries(int length) {
    return (Entry<V>[]) new Entry<?>[length];
  }
}
