package dev.millrace.engine.aggregate;

import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;

/**
 * A deque of longs in each group. The newest are in a plain array, since a monotonic deque of
 * unordered data is a handful of values; only a long one has its older values in pages.
 */
final class WordDeque {
  private static final int FIRST_CAPACITY = 6;
  private static final int MOST_RECENT = 48;

  /** The word that counts all values. */
  private final int size;

  /** At index 0, how many values follow. */
  private final Layout.Part<long[]> recent;

  private final Layout.Part<PagedDeque> older;
  private final ByteWriter record = new ByteWriter(Long.BYTES);

  WordDeque(Layout layout) {
    size = layout.word();
    recent =
        layout.part(
            Codecs.of(
                WordDeque::write,
                WordDeque::read,
                values -> 16 + 8L * values.length,
                values -> values[0] == 0),
            () -> new long[1 + FIRST_CAPACITY]);
    older = layout.deque();
  }

  boolean isEmpty(Accumulators group) {
    return group.words[size] == 0;
  }

  long first(Accumulators group) {
    long[] values = recent.open(group);
    return hasOlder(group, values) ? older.open(group).first().readLong() : values[1];
  }

  long last(Accumulators group) {
    long[] values = recent.open(group);
    return values[0] == 0 ? older.open(group).last().readLong() : values[(int) values[0]];
  }

  void addLast(Accumulators group, long value) {
    long[] values = recent.open(group);
    if (values[0] == values.length - 1) {
      values = makeRoom(group, values);
    }
    values[(int) ++values[0]] = value;
    group.words[size]++;
  }

  void removeFirst(Accumulators group) {
    long[] values = recent.open(group);
    if (hasOlder(group, values)) {
      older.open(group).removeFirst();
    } else {
      dropFirst(values, 1);
    }
    group.words[size]--;
  }

  void removeLast(Accumulators group) {
    long[] values = recent.open(group);
    if (values[0] == 0) {
      older.open(group).removeLast();
    } else {
      values[0]--;
    }
    group.words[size]--;
  }

  void clear(Accumulators group) {
    long[] values = recent.open(group);
    if (hasOlder(group, values)) {
      older.open(group).clear();
    }
    values[0] = 0;
    group.words[size] = 0;
  }

  private boolean hasOlder(Accumulators group, long[] values) {
    return group.words[size] > values[0];
  }

  private long[] makeRoom(Accumulators group, long[] full) {
    int count = full.length - 1;
    if (count < MOST_RECENT) {
      long[] larger = Arrays.copyOf(full, 1 + Math.min(2 * count, MOST_RECENT));
      recent.set(group, larger);
      return larger;
    }
    for (int i = 1; i <= count / 2; i++) {
      record.clear();
      record.writeLong(full[i]);
      older.open(group).addLast(record);
    }
    dropFirst(full, count / 2);
    return full;
  }

  private static void dropFirst(long[] values, int count) {
    values[0] -= count;
    System.arraycopy(values, 1 + count, values, 1, (int) values[0]);
  }

  private static void write(long[] values, ByteWriter out) {
    out.writeCount(values[0]);
    for (int i = 1; i <= values[0]; i++) {
      out.writeLong(values[i]);
    }
  }

  private static long[] read(ByteReader in) {
    int count = in.readSize();
    long[] values = new long[1 + Math.max(count, FIRST_CAPACITY)];
    values[0] = count;
    for (int i = 1; i <= count; i++) {
      values[i] = in.readLong();
    }
    return values;
  }
}
