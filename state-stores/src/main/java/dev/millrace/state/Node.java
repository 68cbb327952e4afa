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
 */
final class Node {
  static final Codec<Node> CODEC = Codecs.of(Node::write, Node::read, Node::heapBytes);

  private static final int ITEM_BYTES = 64;

  final boolean leaf;
  private byte[][] keys;
  private byte[][] values;
  private long[] counts;

  /** The children's entries as last seen, which saves looking them up. */
  private @Nullable Entry<Node>[] children;

  private int size;
  private long contentBytes;

  Node(boolean leaf, int capacity) {
    this.leaf = leaf;
    keys = new byte[capacity][];
    values = new byte[capacity][];
    counts = new long[capacity];
    children = EntryIndex.newEntries(leaf ? 0 : capacity);
  }

  int size() {
    return size;
  }

  long contentBytes() {
    return contentBytes;
  }

  byte[] key(int index) {
    return keys[index];
  }

  byte[] value(int index) {
    return values[index];
  }

  long count(int index) {
    return counts[index];
  }

  @Nullable Entry<Node> child(int index) {
    return children[index];
  }

  void setChild(int index, Entry<Node> child) {
    children[index] = child;
  }

  void addToCount(int index, long change) {
    counts[index] += change;
  }

  void setKey(int index, byte[] key) {
    contentBytes += key.length - keys[index].length;
    keys[index] = key;
  }

  void setValue(int index, byte[] value) {
    contentBytes += value.length - values[index].length;
    values[index] = value;
  }

  /** The sum of the counts of the first {@code items}. */
  long countBefore(int items) {
    long sum = 0;
    for (int i = 0; i < items; i++) {
      sum += counts[i];
    }
    return sum;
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
      int order = Arrays.compareUnsigned(keys[middle], key);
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
    if (size == keys.length) {
      int capacity = Math.max(2, size * 2);
      keys = Arrays.copyOf(keys, capacity);
      values = Arrays.copyOf(values, capacity);
      counts = Arrays.copyOf(counts, capacity);
      children = leaf ? children : Arrays.copyOf(children, capacity);
    }
    shift(index, index + 1);
    size++;
    keys[index] = key;
    values[index] = value;
    counts[index] = count;
    if (!leaf) {
      children[index] = null;
    }
    contentBytes += key.length + value.length;
  }

  void remove(int index) {
    contentBytes -= keys[index].length + values[index].length;
    shift(index + 1, index);
    size--;
    keys[size] = Bytes.EMPTY;
    values[size] = Bytes.EMPTY;
  }

  /** Moves the items from {@code from} on to the end of another node. */
  void moveTo(Node target, int from) {
    for (int i = from; i < size; i++) {
      target.insert(target.size, keys[i], values[i], counts[i]);
    }
    while (size > from) {
      remove(size - 1);
    }
  }

  private void shift(int from, int to) {
    int length = size - from;
    if (length > 0) {
      System.arraycopy(keys, from, keys, to, length);
      System.arraycopy(values, from, values, to, length);
      System.arraycopy(counts, from, counts, to, length);
      if (!leaf) {
        System.arraycopy(children, from, children, to, length);
      }
    }
  }

  long heapBytes() {
    return 112 + (long) ITEM_BYTES * size + contentBytes;
  }

  void write(ByteWriter out) {
    out.writeCount(2L * size + (leaf ? 1 : 0));
    for (int i = 0; i < size; i++) {
      out.writeBytes(keys[i]);
      out.writeBytes(values[i]);
      out.writeCount(counts[i]);
    }
  }

  static Node read(ByteReader in) {
    int header = in.readSize();
    Node node = new Node((header & 1) == 1, header / 2);
    for (int i = 0; i < header / 2; i++) {
      node.insert(i, in.readBytes(), in.readBytes(), in.readCount());
    }
    return node;
  }
}
