package dev.millrace.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The entries of all tables of one task: which are dirty, how big they are, and which to drop. */
final class Cache {
  /** How far the cache grows before it looks at the shared budget again. */
  private static final long REPORT_STEP = 256 << 10;

  /** A small entry is measured at every eighth edit, and one above this size at every edit. */
  private static final long LARGE_ENTRY = 32 << 10;

  /** How much of the cache it takes to earn one slot of {@link RecentKeys}. */
  private static final int BYTES_PER_SLOT = 32;

  private final CacheBudget budget;
  private final List<Entry<?>> entries = new ArrayList<>();
  private final List<Entry<?>> dirty = new ArrayList<>();
  private final List<Entry<?>> unmeasured = new ArrayList<>();
  private long heapBytes;
  private long dirtyBytes;
  private long reported;
  private long allowance;
  private long nextReport;
  private long pageBytesSinceTrim;
  private long grantedSlots;
  private int tables;
  private int hand;
  private boolean needsTrim;

  Cache(CacheBudget budget) {
    this.budget = budget;
    budget.join();
    report();
  }

  int numberTable() {
    return tables++;
  }

  long heapBytes() {
    return heapBytes;
  }

  /** What the task may hold, as last worked out. */
  long allowance() {
    return allowance;
  }

  /** Keeps the {@link RecentKeys} of all tables, which are not measured, in proportion. */
  boolean grantsSlots(int count) {
    boolean granted = (grantedSlots + count) * BYTES_PER_SLOT <= heapBytes;
    grantedSlots += granted ? count : 0;
    return granted;
  }

  long dirtyBytes() {
    return dirtyBytes;
  }

  List<Entry<?>> dirty() {
    return dirty;
  }

  void add(Entry<?> entry) {
    entry.slot = entries.size();
    entries.add(entry);
    measure(entry);
  }

  void remove(Entry<?> entry) {
    markClean(entry);
    Entry<?> last = entries.remove(entries.size() - 1);
    if (entry.slot < entries.size()) {
      entries.set(entry.slot, last);
      last.slot = entry.slot;
    }
    entry.slot = -1;
    entry.value = null;
    heapBytes -= entry.bytes;
  }

  /** The entry's value has changed, or will before the next trim. */
  void edited(Entry<?> entry) {
    markDirty(entry);
    if ((entry.edits++ & 7) == 0 || entry.bytes > LARGE_ENTRY) {
      measureLater(entry);
    }
  }

  void markDirty(Entry<?> entry) {
    entry.recentlyUsed = true;
    if (entry.dirtySlot < 0) {
      entry.dirtySlot = dirty.size();
      dirty.add(entry);
      dirtyBytes += entry.bytes;
    }
  }

  void measure(Entry<?> entry) {
    long growth = entry.measure() - entry.bytes;
    entry.bytes += growth;
    heapBytes += growth;
    if (entry.dirtySlot >= 0) {
      dirtyBytes += growth;
    }
    if (entry.table.holdsPages()) {
      pageBytesSinceTrim += growth;
    }
    needsTrim |= heapBytes > nextReport;
  }

  void trim() {
    if (needsTrim) {
      measureEdited();
      if (heapBytes > nextReport) {
        shrink();
      }
      pageBytesSinceTrim = 0;
      needsTrim = false;
    }
  }

  /**
   * Drops the pages of deques and maps if one step has brought in too many, as a scan of a huge
   * window does. Unlike other entries they can go in mid-step, because no operator holds one.
   */
  void trimPages() {
    if (pageBytesSinceTrim > REPORT_STEP && pageBytesSinceTrim > allowance / 4) {
      pageBytesSinceTrim = 0;
      report();
      for (int i = entries.size() - 1; i >= 0 && heapBytes > allowance / 2; i--) {
        if (entries.get(i).table.holdsPages()) {
          evict(entries.get(i));
        }
      }
    }
  }

  /** Writes in the order of the keys, which costs the store far less than any other. */
  void flush() {
    unmeasured.clear();
    Entry.Rank[] ranks = new Entry.Rank[dirty.size()];
    Arrays.setAll(ranks, slot -> dirty.get(slot).rank());
    Arrays.sort(ranks);
    for (int slot = 0; slot < ranks.length; slot++) {
      Entry<?> entry = ranks[ranks.length - 1 - slot].entry();
      dirty.set(slot, entry);
      entry.dirtySlot = slot;
    }

    while (!dirty.isEmpty()) {
      Entry<?> entry = dirty.get(dirty.size() - 1);
      markClean(entry);
      measure(entry);
      entry.write();
    }
    shrink();
  }

  void close() {
    budget.leave(reported);
  }

  private void measureLater(Entry<?> entry) {
    unmeasured.add(entry);
    needsTrim = true;
  }

  private void measureEdited() {
    for (int i = 0; i < unmeasured.size(); i++) {
      if (unmeasured.get(i).slot >= 0) {
        measure(unmeasured.get(i));
      }
    }
    unmeasured.clear();
  }

  /** The clock algorithm: an entry that was used since the hand last passed gets another round. */
  private void shrink() {
    report();
    if (heapBytes <= allowance) {
      return;
    }
    long target = allowance - allowance / 16;
    while (heapBytes > target) {
      hand = hand + 1 < entries.size() ? hand + 1 : 0;
      Entry<?> entry = entries.get(hand);
      if (entry.recentlyUsed) {
        entry.recentlyUsed = false;
      } else {
        evict(entry);
      }
    }
    report();
  }

  private void evict(Entry<?> entry) {
    if (entry.dirtySlot >= 0) {
      markClean(entry);
      entry.write();
    }
    if (entry.slot >= 0) {
      entry.evict();
    }
  }

  private void markClean(Entry<?> entry) {
    if (entry.dirtySlot >= 0) {
      Entry<?> last = dirty.remove(dirty.size() - 1);
      if (entry.dirtySlot < dirty.size()) {
        dirty.set(entry.dirtySlot, last);
        last.dirtySlot = entry.dirtySlot;
      }
      entry.dirtySlot = -1;
      dirtyBytes -= entry.bytes;
    }
  }

  private void report() {
    allowance = budget.report(reported, heapBytes);
    reported = heapBytes;
    nextReport = Math.min(allowance, heapBytes + REPORT_STEP);
  }
}
