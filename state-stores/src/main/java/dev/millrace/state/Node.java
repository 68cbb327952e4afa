package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link PagedMap}: items in key order. In a leaf they are the map's. In a branch each
 * stands for a child: its key is at most the child's least (the first is never compared), its value
 * is the child's page id, and its count is the sum of the child's.
 *
 * <p>Keys and values are packed into one array, so that searching and storing a node follow no
 * pointers. Bytes there are never overwritten, which lets a {@link PagedMap.Item} point into it.
 */
final class Node {
  static final Codec<Node> CODEC = Codecs.of(Node::write, Node::read, Node::heapBytes);

  private static final int LEAF = 1;
  private static final int COUNTED = 2;

  /** The ints of one item in {@link #bounds}: where its key starts, its value starts, and ends. */
  private static final int STRIDE = 3;

  final boolean leaf;
  private byte[] data = Bytes.EMPTY;
  private int used;
  private int[] bounds;

  /** Null while every count is 1. */
  private long @Nullable [] counts;

  /** The children's entries as last seen, which saves looking them up. */
  private @Nullable Entry<Node>[] children;

  private int size;
  private int contentBytes;

  Node(boolean leaf, int capacity) {
    this.leaf = leaf;
    bounds = new int[STRIDE * capacity];
    children = leaf ? EntryIndex.noEntries() : EntryIndex.newEntries(capacity);
  }

  int size() {
    return size;
  }

  int contentBytes() {
    return contentBytes;
  }

  byte[] key(int index) {
    return Bytes.slice(data, bounds[STRIDE * index], bounds[STRIDE * index + 1]);
  }

  byte[] value(int index) {
    return Bytes.slice(data, bounds[STRIDE * index + 1], bounds[STRIDE * index + 2]);
  }

  PagedMap.Item item(int index) {
    int at = STRIDE * index;
    return new PagedMap.Item(this, index, data, bounds[at], bounds[at + 1], bounds[at + 2]);
  }

  long count(int index) {
    return counts == null ? 1 : counts[index];
  }

  @Nullable Entry<Node> child(int index) {
    return children[index];
  }

  void setChild(int index, Entry<Node> child) {
    children[index] = child;
  }

  void addToCount(int index, long change) {
    if (change != 0) {
      counts()[index] += change;
    }
  }

  /** Gives an item another key or value, and leaves its count. */
  void replace(int index, byte[] key, byte[] value) {
    long count = count(index);
    remove(index);
    insert(index, key, value, count);
  }

  /** The sum of the counts of the first {@code items}. */
  long countBefore(int items) {
    if (counts == null) {
      return items;
    }
    long sum = 0;
    for (int i = 0; i < items; i++) {
      sum += counts[i];
    }
    return sum;
  }

  /** The item that covers a rank within this node. */
  int indexAt(long rank) {
    if (counts == null) {
      return (int) rank;
    }
    int index = 0;
    for (long rest = rank - counts[0]; rest >= 0; rest -= counts[index]) {
      index++;
    }
    return index;
  }

  /** In a leaf, the key's index, or else the complement of where it would go. */
  int search(byte[] key) {
    return search(key, 0);
  }

  /** In a branch, the child that covers the key. */
  int childFor(byte[] key) {
    int found = search(key, 1);
    return found >= 0 ? found : ~found - 1;
  }

  private int search(byte[] key, int from) {
    int low = from;
    int high = size - 1;
    // Both ends come first: most maps are filled at one and drained at the other.
    for (int probes = 0; low <= high; probes++) {
      int middle = probes == 0 ? high : probes == 1 ? low : (low + high) >>> 1;
      int order = Bytes.compare(data, bounds[STRIDE * middle], bounds[STRIDE * middle + 1], key);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return ~low;
  }

  void insert(int index, byte[] key, byte[] value, long count) {
    int start = open(index, key.length, value.length, count);
    System.arraycopy(key, 0, data, start, key.length);
    System.arraycopy(value, 0, data, start + key.length, value.length);
  }

  void remove(int index) {
    contentBytes -= bounds[STRIDE * index + 2] - bounds[STRIDE * index];
    shift(index + 1, index);
    size--;
  }

  /** Moves the items from {@code from} on to the end of another node. */
  void moveTo(Node target, int from) {
    for (int i = from; i < size; i++) {
      target.insert(target.size, key(i), value(i), count(i));
    }
    while (size > from) {
      remove(size - 1);
    }
  }

  long heapBytes() {
    return 96L + data.length + (counts == null ? 4L : 8L) * bounds.length;
  }

  void write(ByteWriter out) {
    out.writeCount(size);
    out.writeByte((leaf ? LEAF : 0) | (counts == null ? 0 : COUNTED));
    out.writeCount(contentBytes);
    for (int i = 0, at = 0; i < size; i++, at += STRIDE) {
      out.writeCount(bounds[at + 1] - bounds[at]);
      out.writeCount(bounds[at + 2] - bounds[at + 1]);
      if (counts != null) {
        out.writeCount(counts[i]);
      }
      out.writeRaw(data, bounds[at], bounds[at + 2] - bounds[at]);
    }
  }

  static Node read(ByteReader in) {
    int size = in.readSize();
    int form = in.readByte();
    Node node = new Node((form & LEAF) != 0, size);
    node.data = new byte[in.readSize()];
    for (int i = 0; i < size; i++) {
      int keyLength = in.readSize();
      int valueLength = in.readSize();
      int start = node.open(i, keyLength, valueLength, (form & COUNTED) == 0 ? 1 : in.readCount());
      System.arraycopy(in.array(), in.offset(), node.data, start, keyLength + valueLength);
      in.skip(keyLength + valueLength);
    }
    return node;
  }

  /** Makes a place for an item, and says where its bytes go. */
  private int open(int index, int keyLength, int valueLength, long count) {
    int length = keyLength + valueLength;
    if (length > data.length - used) {
      repack(length);
    }
    if (STRIDE * size == bounds.length) {
      int capacity = size + 1 + size / 2;
      bounds = Arrays.copyOf(bounds, STRIDE * capacity);
      counts = counts == null ? null : Arrays.copyOf(counts, capacity);
      children = leaf ? children : Arrays.copyOf(children, capacity);
    }
    shift(index, index + 1);
    size++;
    int start = used;
    bounds[STRIDE * index] = start;
    bounds[STRIDE * index + 1] = start + keyLength;
    bounds[STRIDE * index + 2] = start + length;
    used += length;
    contentBytes += length;
    if (count != 1 || counts != null) {
      counts()[index] = count;
    }
    if (!leaf) {
      children[index] = null;
    }
    return start;
  }

  /** Leaves the bytes of removed items behind, and makes room for so many more. */
  private void repack(int more) {
    byte[] packed = new byte[Math.addExact(Math.multiplyExact(contentBytes, 2), more)];
    used = 0;
    for (int at = 0; at < STRIDE * size; at += STRIDE) {
      int moved = used - bounds[at];
      System.arraycopy(data, bounds[at], packed, used, bounds[at + 2] - bounds[at]);
      bounds[at] += moved;
      bounds[at + 1] += moved;
      bounds[at + 2] += moved;
      used = bounds[at + 2];
    }
    data = packed;
  }

  private long[] counts() {
    if (counts == null) {
      counts = new long[bounds.length / STRIDE];
      Arrays.fill(counts, 1);
    }
    return counts;
  }

  private void shift(int from, int to) {
    int length = size - from;
    if (length > 0) {
      System.arraycopy(bounds, STRIDE * from, bounds, STRIDE * to, STRIDE * length);
      if (counts != null) {
        System.arraycopy(counts, from, counts, to, length);
      }
      if (!leaf) {
        System.arraycopy(children, from, children, to, length);
      }
    }
  }
}
