package dev.millrace.state;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteWriter;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A shorter way into a {@link Table} whose key is made from one column: from a value seen lately
 * straight to its entry, without writing, hashing and comparing the key's bytes.
 *
 * <p>The caller tries {@link #get(Row, int)} or {@link #edit(Row, int)}, and if that gives null,
 * the method that also takes the key. A value must give the same key for as long as the table has
 * that key. Keys that collide here only go the longer way, so they need no seeded hash.
 */
public final class RecentKeys<V> {
  /** In place of the column, where the key is made in another way. Nothing is then remembered. */
  public static final int NO_COLUMN = -1;

  private static final int MOST_SLOTS = 1 << 13;
  private static final int SLOTS_PER_ENTRY = 8;
  private static final int LONGEST_TEXT = 64;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private final Cache cache;
  private final Table<V> table;

  /** A value has its place in one pair of slots. The tag is a number itself, or a string's hash. */
  private long[] tags = new long[2];

  private @Nullable Object[] objects = new Object[2];
  private @Nullable Entry<V>[] entries = EntryIndex.newEntries(2);

  RecentKeys(Cache cache, Table<V> table) {
    this.cache = cache;
    this.table = table;
  }

  /** As {@link Table#get}, or null if the key is not a recent one. */
  public @Nullable V get(@Nullable Row row, int column) {
    Entry<V> entry = find(row, column);
    if (entry == null) {
      return null;
    }
    entry.recentlyUsed = true;
    return entry.value;
  }

  public @Nullable V get(@Nullable Row row, int column, ByteWriter key) {
    Entry<V> entry = findByKey(row, column, key);
    return entry == null ? null : entry.value;
  }

  /** As {@link Table#edit}, or null if the key is not a recent one. */
  public @Nullable V edit(@Nullable Row row, int column) {
    Entry<V> entry = find(row, column);
    if (entry == null || entry.value == null) {
      return null;
    }
    cache.edited(entry);
    return entry.value;
  }

  public @Nullable V edit(@Nullable Row row, int column, ByteWriter key) {
    Entry<V> entry = findByKey(row, column, key);
    if (entry == null) {
      return null;
    }
    cache.edited(entry);
    return entry.value;
  }

  public V editOrAdd(@Nullable Row row, int column, ByteWriter key, Supplier<V> initial) {
    Entry<V> entry = table.entryOf(key.array(), key.size());
    remember(row, column, entry);
    return table.editOrAdd(entry, initial);
  }

  /** The entry may have left the cache, and then has no value. */
  private @Nullable Entry<V> find(@Nullable Row row, int column) {
    if (row == null || column == NO_COLUMN) {
      return null;
    }
    Object object = row.getObject(column);
    long tag = object instanceof String text ? text.hashCode() : row.getLong(column);
    int slot = slotOf(tag);
    if (tags[slot] != tag) {
      slot++;
    }
    Object known = objects[slot];
    return tags[slot] == tag && isSame(object, known) ? entries[slot] : null;
  }

  private @Nullable Entry<V> findByKey(@Nullable Row row, int column, ByteWriter key) {
    Entry<V> entry = table.find(key.array(), 0, key.size());
    if (entry == null || entry.value == null) {
      return null;
    }
    remember(row, column, entry);
    return entry;
  }

  private void remember(@Nullable Row row, int column, Entry<V> entry) {
    if (row == null || column == NO_COLUMN) {
      return;
    }
    Object object = row.getObject(column);
    if (object instanceof byte[]
        || (object instanceof String text && text.length() > LONGEST_TEXT)) {
      return;
    }
    long tag = object instanceof String text ? text.hashCode() : row.getLong(column);
    int slot = slotOf(tag);
    if (tags[slot] != tag && tags[slot + 1] == tag) {
      slot++;
    } else if (tags[slot] != tag && entries[slot + 1] != null && grows()) {
      slot = slotOf(tag);
    } else if (tags[slot] != tag) {
      set(slot + 1, tags[slot], objects[slot], entries[slot]);
    }
    set(slot, tag, object, entry);
  }

  private void set(int slot, long tag, @Nullable Object object, @Nullable Entry<V> entry) {
    tags[slot] = tag;
    objects[slot] = object;
    entries[slot] = entry;
  }

  /** Starts again with twice the slots, if the table is large enough to be worth them. */
  private boolean grows() {
    int slots = tags.length;
    if (slots == MOST_SLOTS
        || slots >= SLOTS_PER_ENTRY * table.entriesOnHeap()
        || !cache.grantsSlots(slots)) {
      return false;
    }
    tags = new long[2 * slots];
    objects = new Object[2 * slots];
    entries = EntryIndex.newEntries(2 * slots);
    return true;
  }

  /** The first of a pair. */
  private int slotOf(long tag) {
    return (int) ((tag * SPREAD) >>> Long.numberOfLeadingZeros(tags.length - 1)) & ~1;
  }

  @SuppressWarnings("ReferenceEquality") // Numbers share one marker, and most strings an instance.
  private static boolean isSame(@Nullable Object object, @Nullable Object known) {
    return object == known || (object instanceof String text && text.equals(known));
  }
}
