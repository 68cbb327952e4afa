package dev.millrace.state;

import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keys that fall due, ordered by time and then by key. Only those in use are on the heap. */
public final class Deadlines {
  private final Single<PagedMap> map;

  /** A key whose time has come, and the value that was added with it. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Due(long time, byte[] key, byte[] value) {}

  Deadlines(Single<PagedMap> map) {
    this.map = map;
  }

  /** Adding a time and key again replaces the value. */
  public void add(long time, byte[] key, byte[] value) {
    map.edit().put(keyOf(time, key), value);
  }

  public void remove(long time, byte[] key) {
    map.edit().remove(keyOf(time, key));
  }

  /** Long.MAX_VALUE if there is none. */
  public long earliest() {
    PagedMap deadlines = map.get();
    return deadlines.isEmpty() ? Long.MAX_VALUE : timeOf(deadlines.first());
  }

  /** Removes and gives the first deadline, unless it is after {@code time}. */
  public @Nullable Due poll(long time) {
    if (map.get().isEmpty()) {
      return null;
    }
    PagedMap.Item first = map.get().first();
    if (timeOf(first) > time) {
      return null;
    }
    byte[] key = first.key();
    map.edit().remove(key);
    return new Due(timeOf(first), Arrays.copyOfRange(key, Long.BYTES, key.length), first.value());
  }

  private static long timeOf(PagedMap.Item item) {
    return item.readKey().readSortableLong();
  }

  private static byte[] keyOf(long time, byte[] key) {
    ByteWriter out = new ByteWriter(Long.BYTES + key.length);
    out.writeSortableLong(time);
    out.writeRaw(key);
    return out.array();
  }
}
