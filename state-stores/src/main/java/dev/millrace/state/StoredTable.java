package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.store.ByteRanges;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a {@link Table} lies in the store, for those who read it without the task's cache. */
public final class StoredTable {
  private final byte[] prefix;

  StoredTable(byte[] prefix) {
    this.prefix = prefix;
  }

  /** The table that {@code space.owner(ownerId).table(name, ...)} makes. */
  public static StoredTable of(String ownerId, String name) {
    return new StoredTable(StateOwner.tablePrefix(StateOwner.prefixOf(ownerId), name));
  }

  /** The store's key for a key of the table: the start of a range that includes it. */
  public byte[] from(byte[] key) {
    return Bytes.concat(prefix, key);
  }

  /** The first store key after all the table's keys that begin with these bytes. */
  public byte[] after(byte[] keyPrefix) {
    return Bytes.afterPrefix(from(keyPrefix));
  }

  /** What the table's codec wrote, or null if the record is only a part of a large value. */
  public static @Nullable ByteReader wholeValue(byte[] record) {
    return StoredValues.partsOf(record) == 1 ? StoredValues.contents(record) : null;
  }

  /** Reads whole values from a cursor on a range of this table. Closing it closes the cursor. */
  public Cursor read(ByteRanges.Cursor records) {
    return new Cursor(records, prefix.length);
  }

  /** A walk over the keys and values of a table. It starts before the first. */
  public static final class Cursor implements AutoCloseable {
    private final ByteRanges.Cursor records;
    private final int prefixLength;
    private byte[] key = Bytes.EMPTY;
    private ByteReader value = new ByteReader(Bytes.EMPTY);
    private int parts;

    private Cursor(ByteRanges.Cursor records, int prefixLength) {
      this.records = records;
      this.prefixLength = prefixLength;
    }

    public boolean next() {
      while (records.next()) {
        byte[] first = records.value();
        parts = StoredValues.partsOf(first);
        if (parts > 0) {
          byte[] storeKey = records.key();
          key = Arrays.copyOfRange(storeKey, prefixLength, storeKey.length);
          value = parts == 1 ? StoredValues.contents(first) : joinParts(first);
          return true;
        }
      }
      return false;
    }

    /** The key within the table. */
    public byte[] key() {
      return key;
    }

    /** What the table's codec wrote. */
    public ByteReader value() {
      return value;
    }

    int parts() {
      return parts;
    }

    @Override
    public void close() {
      records.close();
    }

    private ByteReader joinParts(byte[] first) {
      ByteWriter whole = new ByteWriter();
      StoredValues.append(first, whole);
      for (int part = 1; part < parts; part++) {
        if (!records.next()) {
          throw StoredValues.missingPart();
        }
        StoredValues.append(records.value(), whole);
      }
      return new ByteReader(whole.toBytes());
    }
  }
}
