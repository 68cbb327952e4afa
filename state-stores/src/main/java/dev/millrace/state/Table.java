package dev.millrace.state;

import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Heap objects by key, written behind to the store. No key may be a prefix of another, which holds
 * for those of {@code KeyCodec}. An object may be held, and changed after {@link #edit} or {@link
 * #put}, until the operator returns to its task; after that it must be asked for again.
 */
public final class Table<V> {
  /** Beyond so many keys, a rebuilt table does not find out how many the store has. */
  private static final int COUNTED_KEYS = 4096;

  /** Up to so many entries, sorting them is cheaper than having the store list them. */
  private static final int SORTED_ON_HEAP = 1 << 16;

  private static final long UNCOUNTED = -1;
  private static final long TOO_MANY = Long.MAX_VALUE / 2;

  /** Tells it from the other tables of its task. */
  final int number;

  private final Cache cache;
  private final StoredValues values;
  private final StoredTable place;
  private final Codec<V> codec;
  private final boolean holdsPages;
  private final EntryIndex<V> index = new EntryIndex<>();

  /** How many keys are in the store and not on the heap. With none, a miss needs no lookup. */
  private long coldKeys;

  Table(Cache cache, StoredValues values, byte[] prefix, Codec<V> codec, boolean holdsPages) {
    this.cache = cache;
    this.number = cache.numberTable();
    this.values = values;
    this.place = new StoredTable(prefix);
    this.codec = codec;
    this.holdsPages = holdsPages;
    // A page is only ever asked for when it exists, so counting pages would save nothing.
    this.coldKeys = holdsPages ? TOO_MANY : UNCOUNTED;
  }

  /** The value, to be read only. */
  public @Nullable V get(ByteWriter key) {
    return valueOf(find(key.array(), 0, key.size()));
  }

  public @Nullable V get(byte[] key) {
    return valueOf(find(key, 0, key.length));
  }

  /** The value, which will be stored as the caller leaves it. */
  public @Nullable V edit(ByteWriter key) {
    return edit(key.array(), 0, key.size());
  }

  public @Nullable V edit(byte[] key) {
    return edit(key, 0, key.length);
  }

  public @Nullable V edit(byte[] key, int from, int length) {
    Entry<V> entry = find(key, from, length);
    if (entry == null || entry.value == null) {
      return null;
    }
    cache.edited(entry);
    return entry.value;
  }

  /** Like {@link #edit}, but adds a value if the key has none. */
  public V editOrAdd(ByteWriter key, Supplier<V> initial) {
    return editOrAdd(entryOf(key.array(), key.size()), initial);
  }

  public V editOrAdd(byte[] key, Supplier<V> initial) {
    return editOrAdd(entryOf(key, key.length), initial);
  }

  public void put(ByteWriter key, V value) {
    set(entryOf(key.array(), key.size()), value);
  }

  public void put(byte[] key, V value) {
    set(entryOf(key, key.length), value);
  }

  /** Like {@link #put}, for a key that the caller knows to be absent: it never reads the store. */
  public void insert(ByteWriter key, V value) {
    set(absentEntry(key), value);
  }

  /** Removes the key, and gives the value that it had. */
  public @Nullable V remove(ByteWriter key) {
    return remove(find(key.array(), 0, key.size()));
  }

  public @Nullable V remove(byte[] key) {
    return remove(find(key, 0, key.length));
  }

  /**
   * Walks the keys that begin with a prefix, in ascending order, from {@code from} on. Starting a
   * walk costs as much as the cache is large, so this is for draining a table, not for each row.
   */
  public KeyWalk walk(byte[] prefix, byte[] from) {
    boolean heapOnly = coldKeys() == 0 && index.size() <= SORTED_ON_HEAP;
    List<Entry.Rank> found = new ArrayList<>();
    Consumer<Entry<?>> collect =
        entry -> {
          if (entry.value != null
              && Bytes.startsWith(entry.key, prefix)
              && Bytes.compare(entry.key, 0, entry.key.length, from) >= 0) {
            found.add(entry.rank());
          }
        };
    if (heapOnly) {
      index.forEach(collect::accept);
    } else {
      cache.dirty().stream().filter(entry -> equals(entry.table)).forEach(collect);
    }
    Collections.sort(found);
    List<byte[]> keys = new ArrayList<>(found.size());
    found.forEach(rank -> keys.add(rank.entry().key));
    byte[] start = Arrays.compareUnsigned(from, prefix) > 0 ? from : prefix;
    return new KeyWalk(this, keys, heapOnly ? null : place.from(start), place.after(prefix));
  }

  /** Makes a shorter way to the keys of one column. */
  public RecentKeys<V> recentKeys() {
    return new RecentKeys<>(cache, this);
  }

  int entriesOnHeap() {
    return index.size();
  }

  Codec<V> codec() {
    return codec;
  }

  boolean holdsPages() {
    return holdsPages;
  }

  /** Lists keys of the store into {@code keys}, and says where to go on, if anywhere. */
  byte @Nullable [] loadRange(byte[] from, byte[] to, int limit, List<byte[]> keys) {
    try (StoredTable.Cursor cursor = place.read(values.store().scan(from, to))) {
      while (cursor.next()) {
        byte[] key = cursor.key();
        int hash = EntryIndex.hash(key, 0, key.length);
        if (index.find(key, 0, key.length, hash) == null) {
          admit(key, hash, codec.read(cursor.value()), cursor.parts());
        }
        keys.add(key);
        if (keys.size() == limit) {
          return place.after(key);
        }
      }
      return null;
    }
  }

  /** The key's entry, whose value is null if the key is absent. */
  Entry<V> entryOf(byte[] key, int length) {
    Entry<V> entry = find(key, 0, length);
    return entry != null
        ? entry
        : admit(Arrays.copyOf(key, length), EntryIndex.hash(key, 0, length), null, 0);
  }

  Entry<V> absentEntry(ByteWriter key) {
    coldKeys();
    int hash = EntryIndex.hash(key.array(), 0, key.size());
    Entry<V> entry = index.find(key.array(), 0, key.size(), hash);
    return entry != null ? entry : admit(key.toBytes(), hash, null, 0);
  }

  void set(Entry<V> entry, V value) {
    entry.value = value;
    if (holdsPages) {
      cache.markDirty(entry);
      cache.measure(entry);
    } else {
      entry.edits = 0;
      cache.edited(entry);
    }
  }

  @Nullable V remove(@Nullable Entry<V> entry) {
    if (entry == null) {
      return null;
    }
    V old = entry.value;
    if (entry.storedParts == 0) {
      drop(entry);
    } else {
      entry.value = null;
      cache.markDirty(entry);
      cache.measure(entry);
    }
    return old;
  }

  void write(Entry<V> entry) {
    V value = entry.value;
    if (value == null || codec.isEmpty(value)) {
      values.delete(place.from(entry.key), 0, entry.storedParts);
      drop(entry);
    } else {
      entry.storedParts = values.write(place.from(entry.key), value, codec, entry.storedParts);
    }
  }

  void evict(Entry<V> entry) {
    if (entry.storedParts > 0) {
      coldKeys++;
    }
    drop(entry);
  }

  V editOrAdd(Entry<V> entry, Supplier<V> initial) {
    V value = entry.value;
    if (value == null) {
      value = initial.get();
      set(entry, value);
    } else {
      cache.edited(entry);
    }
    return value;
  }

  private void drop(Entry<V> entry) {
    index.remove(entry);
    cache.remove(entry);
  }

  private @Nullable V valueOf(@Nullable Entry<V> entry) {
    return entry == null ? null : entry.value;
  }

  @Nullable Entry<V> find(byte[] key, int from, int length) {
    int hash = EntryIndex.hash(key, from, length);
    Entry<V> entry = index.find(key, from, length, hash);
    if (entry != null) {
      entry.recentlyUsed = true;
      return entry;
    }
    return coldKeys() == 0 ? null : load(Arrays.copyOfRange(key, from, from + length), hash);
  }

  /** A miss is cached too, since a put of the same key usually follows. */
  private Entry<V> load(byte[] key, int hash) {
    byte[] storeKey = place.from(key);
    byte[] first = values.store().get(storeKey);
    return first == null
        ? admit(key, hash, null, 0)
        : admit(key, hash, codec.read(values.read(storeKey, first)), StoredValues.partsOf(first));
  }

  private Entry<V> admit(byte[] key, int hash, @Nullable V value, int storedParts) {
    Entry<V> entry = new Entry<>(this, key, hash);
    entry.value = value;
    entry.storedParts = storedParts;
    if (storedParts > 0) {
      coldKeys--;
    }
    index.add(entry);
    cache.add(entry);
    return entry;
  }

  private long coldKeys() {
    if (coldKeys == UNCOUNTED) {
      coldKeys = countStoredKeys();
    }
    return coldKeys;
  }

  private long countStoredKeys() {
    int count = 0;
    try (StoredTable.Cursor cursor =
        place.read(values.store().scan(place.from(Bytes.EMPTY), place.after(Bytes.EMPTY)))) {
      while (cursor.next()) {
        if (++count > COUNTED_KEYS) {
          return TOO_MANY;
        }
      }
    }
    return count;
  }
}
