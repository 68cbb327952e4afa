package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values that are found by key and fall due in the order of their adding. A {@link Table} writes
 * and deletes a record of the store for each key; this appends to a {@link PagedDeque}, and finds
 * keys through an index that is never stored but read back from the deque.
 *
 * <p>The index cannot leave the heap, so a log takes only so many values, and its holder keeps the
 * others elsewhere. A value that is removed early stays in the deque, with a later record that says
 * so, until it comes to the front; the holder bounds that by heeding {@link #isWasteful}.
 */
public final class KeyedLog {
  /** The index takes up to 22 bytes for a value, so at most an eighth of the task's cache. */
  private static final int CACHE_BYTES_PER_VALUE = 176;

  private static final int MOST_VALUES = 1 << 24;
  private static final int MOST_RECORDS_PER_VALUE = 4;

  /** Begins the record of a value. That of a removal begins with how far back the value is. */
  private static final int VALUE = 0;

  private final Cache cache;
  private final Single<PagedDeque> records;
  private final ByteWriter record = new ByteWriter();
  private PositionIndex index = new PositionIndex();

  /** The position of the first record. Positions wrap round, and mean nothing in the store. */
  private int front;

  private int length;
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  KeyedLog(Cache cache, Single<PagedDeque> records) {
    this.cache = cache;
    this.records = records;
    length = Math.toIntExact(records.get().size());
    for (int position = 0; position < length; position++) {
      ByteReader in = at(position);
      int back = in.readSize();
      if (back == VALUE) {
        latest = in.readSigned();
        earliest = Math.min(earliest, latest);
        index.add(hashOfKey(in), position);
      } else if (back <= position) {
        index.remove(hashOfKey(keyAt(position - back)), position - back);
      }
    }
  }

  /** No value is due before this; Long.MAX_VALUE if there is none. */
  public long earliest() {
    return earliest;
  }

  /** Adds the value of an absent key, unless the log is full or has one that is due later. */
  public boolean add(long time, byte[] key, byte[] value) {
    if (time < latest
        || index.size() >= Math.min(MOST_VALUES, cache.allowance() / CACHE_BYTES_PER_VALUE)) {
      return false;
    }
    record.clear();
    record.writeCount(VALUE);
    record.writeSigned(time);
    record.writeBytes(key);
    record.writeBytes(value);
    records.edit().addLast(record);
    index.add(EntryIndex.hash(key, 0, key.length), front + length++);
    latest = time;
    earliest = Math.min(earliest, time);
    return true;
  }

  public byte @Nullable [] get(ByteWriter key) {
    int slot = slotOf(key);
    if (slot < 0) {
      return null;
    }
    ByteReader in = keyAt(index.position(slot));
    in.skip(in.readSize());
    return in.readBytes();
  }

  /** Removes a key's value before its time, and gives it. */
  public Deadlines.@Nullable Due remove(ByteWriter key) {
    int slot = slotOf(key);
    if (slot < 0) {
      return null;
    }
    int position = index.position(slot);
    Deadlines.Due removed = read(position);
    index.removeAt(slot);
    record.clear();
    record.writeCount(front + length++ - position);
    records.edit().addLast(record);
    clearIfEmpty();
    return removed;
  }

  /** Whether most of the records are of removed values, so that the front should be taken early. */
  public boolean isWasteful() {
    return length > MOST_RECORDS_PER_VALUE * index.size();
  }

  /** Takes the value at {@link #earliest}, and gives it unless it has been removed. */
  public Deadlines.@Nullable Due poll() {
    Deadlines.Due first = read(front);
    boolean present = index.remove(EntryIndex.hash(first.key(), 0, first.key().length), front);
    dropFirst();
    if (!clearIfEmpty()) {
      while (at(front).readCount() != VALUE) {
        dropFirst();
      }
      ByteReader next = at(front);
      next.readCount();
      earliest = next.readSigned();
    }
    return present ? first : null;
  }

  private void dropFirst() {
    records.edit().removeFirst();
    front++;
    length--;
  }

  private boolean clearIfEmpty() {
    if (index.size() > 0) {
      return false;
    }
    records.edit().clear();
    length = 0;
    earliest = Long.MAX_VALUE;
    latest = Long.MIN_VALUE;
    return true;
  }

  private int slotOf(ByteWriter key) {
    if (index.size() == 0) {
      return -1;
    }
    int hash = EntryIndex.hash(key.array(), 0, key.size());
    int slot = index.first(hash);
    for (; slot >= 0; slot = index.next(hash, slot)) {
      ByteReader in = keyAt(index.position(slot));
      int size = in.readSize();
      if (Arrays.equals(in.array(), in.offset(), in.offset() + size, key.array(), 0, key.size())) {
        break;
      }
    }
    return slot;
  }

  private Deadlines.Due read(int position) {
    ByteReader in = at(position);
    in.readCount();
    return new Deadlines.Due(in.readSigned(), in.readBytes(), in.readBytes());
  }

  private ByteReader keyAt(int position) {
    ByteReader in = at(position);
    in.readCount();
    in.readSigned();
    return in;
  }

  private ByteReader at(int position) {
    return records.get().get(position - front);
  }

  private static int hashOfKey(ByteReader in) {
    int size = in.readSize();
    return EntryIndex.hash(in.array(), in.offset(), size);
  }
}
