package dev.millrace.state;

/** An open hash table of positions by the hashes of their keys, which are never zero. */
final class PositionIndex {
  private static final int LEAST_CAPACITY = 16;

  /** A hash in the high half and a position in the low one; zero is a free slot. */
  private long[] slots = new long[LEAST_CAPACITY];

  private int size;

  int size() {
    return size;
  }

  /** The first slot that has this hash, or -1. A slot is good until the next change. */
  int first(int hash) {
    return next(hash, hash - 1);
  }

  int next(int hash, int slot) {
    int mask = slots.length - 1;
    for (int i = (slot + 1) & mask; slots[i] != 0; i = (i + 1) & mask) {
      if (hashOf(slots[i]) == hash) {
        return i;
      }
    }
    return -1;
  }

  int position(int slot) {
    return (int) slots[slot];
  }

  void add(int hash, int position) {
    if (++size > slots.length / 4 * 3) {
      resize(slots.length * 2);
    }
    place((long) hash << Integer.SIZE | Integer.toUnsignedLong(position));
  }

  /** Says whether it was there. */
  boolean remove(int hash, int position) {
    for (int slot = first(hash); slot >= 0; slot = next(hash, slot)) {
      if (position(slot) == position) {
        removeAt(slot);
        return true;
      }
    }
    return false;
  }

  void removeAt(int slot) {
    int mask = slots.length - 1;
    int hole = slot;
    // Later entries of the run move up, so that no probe ever has to step over a tombstone.
    for (int i = (hole + 1) & mask; slots[i] != 0; i = (i + 1) & mask) {
      if (((i - hashOf(slots[i])) & mask) >= ((i - hole) & mask)) {
        slots[hole] = slots[i];
        hole = i;
      }
    }
    slots[hole] = 0;
    if (--size < slots.length / 8 && slots.length > LEAST_CAPACITY) {
      resize(slots.length / 2);
    }
  }

  private void resize(int capacity) {
    long[] old = slots;
    slots = new long[capacity];
    for (long entry : old) {
      if (entry != 0) {
        place(entry);
      }
    }
  }

  private void place(long entry) {
    int mask = slots.length - 1;
    int i = hashOf(entry) & mask;
    while (slots[i] != 0) {
      i = (i + 1) & mask;
    }
    slots[i] = entry;
  }

  private static int hashOf(long entry) {
    return (int) (entry >>> Integer.SIZE);
  }
}
