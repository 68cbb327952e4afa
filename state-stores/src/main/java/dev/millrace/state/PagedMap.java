package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An ordered map from bytes to bytes that is a part of some stored value, as a {@link PagedDeque}
 * is: the root of its B+tree is in that value and the other nodes are pages. It never scans the
 * store, where a seek would crawl over the tombstones of all that has expired.
 *
 * <p>Each key has a positive count, 1 unless {@link #add} is used, and ranks are in those counts,
 * so it is also a sorted multiset. It copies what it is given and what it gives.
 */
public final class PagedMap {
  private final Tree tree;

  PagedMap(Pages<Node> pages) {
    tree = new Tree(pages, new Node(true, 0), 0);
  }

  PagedMap(Pages<Node> pages, ByteReader in) {
    long size = in.readCount();
    tree = new Tree(pages, Node.read(in), size);
  }

  public void write(ByteWriter out) {
    out.writeCount(tree.size());
    tree.root().write(out);
  }

  public long heapBytes() {
    return 72 + tree.root().heapBytes();
  }

  /** The number of keys. */
  public long size() {
    return tree.size();
  }

  /** The sum of the keys' counts. */
  public long total() {
    return tree.total();
  }

  public boolean isEmpty() {
    return tree.size() == 0;
  }

  public byte @Nullable [] get(byte[] key) {
    Node leaf = leafFor(key);
    int index = leaf.search(key);
    return index < 0 ? null : leaf.value(index);
  }

  /** Zero if the key is absent. */
  public long count(byte[] key) {
    Node leaf = leafFor(key);
    int index = leaf.search(key);
    return index < 0 ? 0 : leaf.count(index);
  }

  /** Sets the value, with a count of 1, and gives the value before. */
  public byte @Nullable [] put(byte[] key, byte[] value) {
    tree.change(key, value, 1, false);
    return tree.oldValue();
  }

  /** Changes a key's count, and gives the new one. A new key's value is empty; at zero it goes. */
  public long add(byte[] key, long change) {
    tree.change(key, null, change, true);
    return tree.oldCount() + change;
  }

  /** Removes the key, whatever its count, and gives the value that it had. */
  public byte @Nullable [] remove(byte[] key) {
    tree.change(key, null, 0, false);
    return tree.oldValue();
  }

  public void clear() {
    tree.clear();
  }

  /** The item that covers a rank, from 0 to below {@link #total()}. */
  public Item at(long rank) {
    long rest = Objects.checkIndex(rank, total());
    Node node = tree.enter();
    while (true) {
      int index = node.indexAt(rest);
      if (node.leaf) {
        return node.item(index);
      }
      rest -= node.countBefore(index);
      node = tree.child(node, index);
    }
  }

  /** The least item. The map must not be empty. */
  public Item first() {
    return at(0);
  }

  /** The greatest item. The map must not be empty. */
  public Item last() {
    Objects.checkIndex(0, size());
    Node node = tree.enter();
    while (!node.leaf) {
      node = tree.child(node, node.size() - 1);
    }
    return node.item(node.size() - 1);
  }

  /** The least item whose key is at least this one. */
  public @Nullable Item ceiling(byte[] key) {
    return ceiling(tree.enter(), key);
  }

  /** The least item whose key begins with the prefix. */
  public @Nullable Item firstWith(byte[] prefix) {
    Item item = ceiling(prefix);
    return item != null && Bytes.startsWith(item.key(), prefix) ? item : null;
  }

  /** The least item whose key is greater than this one. */
  public @Nullable Item higher(byte[] key) {
    return ceiling(Bytes.successor(key));
  }

  /**
   * The item after one that this map gave, faster than {@link #higher}, if nothing has changed
   * since.
   */
  public @Nullable Item next(Item item) {
    return item.index + 1 == item.leaf.size() ? higher(item.key()) : item.leaf.item(item.index + 1);
  }

  private @Nullable Item ceiling(Node node, byte[] key) {
    if (node.leaf) {
      int found = node.search(key);
      int index = found < 0 ? ~found : found;
      return index < node.size() ? node.item(index) : null;
    }
    Item item = null;
    for (int index = node.childFor(key); item == null && index < node.size(); index++) {
      item = ceiling(tree.child(node, index), key);
    }
    return item;
  }

  private Node leafFor(byte[] key) {
    Node node = tree.enter();
    while (!node.leaf) {
      node = tree.child(node, node.childFor(key));
    }
    return node;
  }

  /** A key and its value, as they were when it was asked for. */
  public static final class Item {
    private final Node leaf;
    private final int index;
    private final byte[] data;
    private final int keyStart;
    private final int valueStart;
    private final int end;

    Item(Node leaf, int index, byte[] data, int keyStart, int valueStart, int end) {
      this.leaf = leaf;
      this.index = index;
      this.data = data;
      this.keyStart = keyStart;
      this.valueStart = valueStart;
      this.end = end;
    }

    public byte[] key() {
      return Bytes.slice(data, keyStart, valueStart);
    }

    public byte[] value() {
      return Bytes.slice(data, valueStart, end);
    }

    /** Reads the key without copying it. The reader does not know where it ends. */
    public ByteReader readKey() {
      return new ByteReader(data, keyStart);
    }

    /** Reads the value without copying it. The reader does not know where it ends. */
    public ByteReader readValue() {
      return new ByteReader(data, valueStart);
    }
  }
}
