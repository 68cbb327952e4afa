package dev.millrace.state.store;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A store on the heap, for one thread. */
public final class MemoryStore implements ByteStore {
  private NavigableMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);

  /** Open cursors on {@link #entries}. A write while there is one goes to a copy. */
  private int[] readers = {0};

  public int size() {
    return entries.size();
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return entries.get(key);
  }

  @Override
  public void put(byte[] key, byte[] value) {
    writable().put(key, value);
  }

  @Override
  public void delete(byte[] key) {
    writable().remove(key);
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    byte[] end = Arrays.compareUnsigned(from, to) < 0 ? to : from;
    return new Walk(entries.subMap(from, end).entrySet().iterator(), readers);
  }

  private NavigableMap<byte[], byte[]> writable() {
    if (readers[0] > 0) {
      entries = new TreeMap<>(entries);
      readers = new int[1];
    }
    return entries;
  }

  private static final class Walk implements Cursor {
    private final Iterator<Map.Entry<byte[], byte[]>> rest;
    private final int[] readers;
    private Map.@Nullable Entry<byte[], byte[]> current;
    private boolean closed;

    Walk(Iterator<Map.Entry<byte[], byte[]>> rest, int[] readers) {
      this.rest = rest;
      this.readers = readers;
      readers[0]++;
    }

    @Override
    public boolean next() {
      current = rest.hasNext() ? rest.next() : null;
      return current != null;
    }

    @Override
    public byte[] key() {
      return Objects.requireNonNull(current).getKey();
    }

    @Override
    public byte[] value() {
      return Objects.requireNonNull(current).getValue();
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        readers[0]--;
      }
    }
  }
}
