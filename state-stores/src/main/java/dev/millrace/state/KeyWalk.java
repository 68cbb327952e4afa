package dev.millrace.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a {@link Table} in ascending order. It holds no resource, and may be kept across
 * trims and commits. It skips keys that have been removed meanwhile, and may miss added ones.
 */
public final class KeyWalk {
  private static final int BATCH = 256;

  private final Table<?> table;
  private final List<byte[]> heapKeys;
  private final List<byte[]> storeKeys = new ArrayList<>();
  private final byte[] storeEnd;
  private byte @Nullable [] storeResume;
  private int nextHeapKey;
  private int nextStoreKey;

  KeyWalk(Table<?> table, List<byte[]> heapKeys, byte @Nullable [] storeStart, byte[] storeEnd) {
    this.table = table;
    this.heapKeys = heapKeys;
    this.storeResume = storeStart;
    this.storeEnd = storeEnd;
  }

  /** The next key, which the caller must not change, or null after the last. */
  public byte @Nullable [] next() {
    byte[] key = nextCandidate();
    while (key != null && table.get(key) == null) {
      key = nextCandidate();
    }
    return key;
  }

  private byte @Nullable [] nextCandidate() {
    if (nextStoreKey == storeKeys.size() && storeResume != null) {
      storeKeys.clear();
      nextStoreKey = 0;
      storeResume = table.loadRange(storeResume, storeEnd, BATCH, storeKeys);
    }
    boolean inHeap = nextHeapKey < heapKeys.size();
    if (nextStoreKey == storeKeys.size()) {
      return inHeap ? heapKeys.get(nextHeapKey++) : null;
    }
    int order =
        inHeap ? Arrays.compareUnsigned(heapKeys.get(nextHeapKey), storeKeys.get(nextStoreKey)) : 1;
    if (order == 0) {
      nextStoreKey++;
    }
    return order <= 0 ? heapKeys.get(nextHeapKey++) : storeKeys.get(nextStoreKey++);
  }
}
