package dev.millrace.engine.join;

import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The groups whose joined rows one step has changed, by ascending key.
 *
 * <p>A step is followed a row at a time, so a padded row can come and go within it: when KEEP LAST
 * replaces a row, its partners are briefly alone. That must not count. So each group has the XOR of
 * a 64-bit hash of every joined row that came or went, which is zero if all cancel out.
 */
final class TouchedGroups {
  /** Takes a changed group. */
  interface Reader {
    void group(byte[] key, boolean arrival);
  }

  private static final class Touch {
    long difference;
    boolean arrival;
  }

  private final NavigableMap<byte[], Touch> recent = new TreeMap<>(Arrays::compareUnsigned);
  private final Single<PagedMap> stored;

  TouchedGroups(Single<PagedMap> stored) {
    this.stored = stored;
  }

  /** Notes that a joined row came or went. */
  void toggle(Contribution row, boolean arrival) {
    Touch touch = recent.computeIfAbsent(row.group(), key -> new Touch());
    touch.difference ^= hash(row.identity());
    touch.arrival |= arrival;
  }

  /** Hands over and forgets the groups of a step that was never stored. */
  void drain(Reader reader) {
    for (Map.Entry<byte[], Touch> entry : recent.entrySet()) {
      if (entry.getValue().difference != 0) {
        reader.group(entry.getKey(), entry.getValue().arrival);
      }
    }
    recent.clear();
  }

  void store() {
    for (Map.Entry<byte[], Touch> entry : recent.entrySet()) {
      PagedMap map = stored.edit();
      byte[] earlier = map.remove(entry.getKey());
      long difference =
          entry.getValue().difference ^ (earlier == null ? 0 : new ByteReader(earlier).readLong());
      if (difference != 0) {
        ByteWriter value = new ByteWriter(Long.BYTES);
        value.writeLong(difference);
        map.put(entry.getKey(), value.array());
      }
    }
    recent.clear();
  }

  /** Removes and gives the least stored key. */
  byte @Nullable [] takeStored() {
    if (stored.get().isEmpty()) {
      return null;
    }
    byte[] key = stored.get().first().key();
    stored.edit().remove(key);
    return key;
  }

  /** Chains the finalizer of SplitMix64 over the ids. */
  private static long hash(byte[] identity) {
    long hash = 0;
    for (ByteReader ids = new ByteReader(identity); ids.hasMore(); ) {
      hash += ids.readLong() + 0x9E3779B97F4A7C15L;
      hash = (hash ^ (hash >>> 30)) * 0xBF58476D1CE4E5B9L;
      hash = (hash ^ (hash >>> 27)) * 0x94D049BB133111EBL;
      hash ^= hash >>> 31;
    }
    return hash;
  }
}
