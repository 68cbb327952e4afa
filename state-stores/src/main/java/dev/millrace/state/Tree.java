package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** The B+tree of a {@link PagedMap}: how its nodes are found, changed, split and merged. */
final class Tree {
  private static final int MOST_ITEMS = 64;
  private static final int MOST_LEAF_BYTES = 16 << 10;
  private static final int FEW_ITEMS = MOST_ITEMS / 8;

  private final Pages<Node> pages;
  private Node root;
  private long size;
  private long total;

  /** What the change under way found at its key. */
  private byte @Nullable [] oldValue;

  private long oldCount;

  /** Whether the change under way added an item after all the others of its node. */
  private boolean appended;

  Tree(Pages<Node> pages, Node root, long size) {
    this.pages = pages;
    this.root = root;
    this.size = size;
    this.total = root.countBefore(root.size());
  }

  Node root() {
    return root;
  }

  /** The root, for a walk down: pages that an earlier walk loaded may go first. */
  Node enter() {
    pages.trim();
    return root;
  }

  long size() {
    return size;
  }

  long total() {
    return total;
  }

  byte @Nullable [] oldValue() {
    return oldValue;
  }

  long oldCount() {
    return oldCount;
  }

  Node child(Node branch, int index) {
    return pages.read(childEntry(branch, index));
  }

  /**
   * Changes one key; it leaves the map if its count ends at zero.
   *
   * @param value null to keep the value that it has
   * @param relative whether the count is added to the key's, or replaces it
   */
  void change(byte[] key, byte @Nullable [] value, long count, boolean relative) {
    appended = false;
    total += change(enter(), key, value, count, relative);
    if (isOverfull(root)) {
      Node only = root;
      root = new Node(false, 2);
      addChild(root, 0, Bytes.EMPTY, only);
      split(root, 0);
    }
    while (!root.leaf && root.size() == 1) {
      Node only = child(root, 0);
      removeChild(root, 0);
      root = only;
    }
  }

  void clear() {
    clear(root);
    root = new Node(true, 0);
    size = 0;
    total = 0;
  }

  private void clear(Node node) {
    while (!node.leaf && node.size() > 0) {
      int last = node.size() - 1;
      Node child = child(node, last);
      removeChild(node, last);
      clear(child);
    }
  }

  private long change(
      Node node, byte[] key, byte @Nullable [] value, long count, boolean relative) {
    if (node.leaf) {
      return changeLeaf(node, key, value, count, relative);
    }
    int index = node.childFor(key);
    Entry<Node> entry = childEntry(node, index);
    Node child = pages.read(entry);
    long growth = change(child, key, value, count, relative);
    if (growth == 0 && oldValue == null) {
      return 0;
    }
    node.addToCount(index, growth);
    pages.changed(entry);
    if (child.size() == 0) {
      removeChild(node, index);
    } else if (isOverfull(child)) {
      split(node, index);
    } else if (growth < 0 && child.size() <= FEW_ITEMS && index > 0) {
      mergeIntoLeft(node, index);
    }
    return growth;
  }

  private long changeLeaf(
      Node leaf, byte[] key, byte @Nullable [] value, long count, boolean relative) {
    int index = leaf.search(key);
    oldValue = index < 0 ? null : leaf.value(index);
    oldCount = index < 0 ? 0 : leaf.count(index);
    long newCount = relative ? oldCount + count : count;
    if (newCount < 0) {
      throw new IllegalStateException("more is taken from a key than was added to it");
    }
    if (index < 0) {
      if (newCount > 0) {
        appended = ~index == leaf.size();
        leaf.insert(~index, key, value == null ? Bytes.EMPTY : value, newCount);
        size++;
      }
    } else if (newCount == 0) {
      leaf.remove(index);
      size--;
    } else {
      leaf.addToCount(index, newCount - oldCount);
      if (value != null) {
        leaf.replace(index, key, value);
      }
    }
    return newCount - oldCount;
  }

  private static boolean isOverfull(Node node) {
    return node.size() > MOST_ITEMS
        || (node.leaf && node.size() > 1 && node.contentBytes() > MOST_LEAF_BYTES);
  }

  private void split(Node branch, int index) {
    Entry<Node> entry = childEntry(branch, index);
    Node left = pages.read(entry);
    Node right = new Node(left.leaf, left.size());
    // Keys that come in ascending order leave nearly full nodes behind them.
    boolean atEnd = appended && index == branch.size() - 1;
    left.moveTo(right, atEnd ? left.size() - Math.max(1, left.size() / 8) : left.size() / 2);
    pages.changed(entry);
    addChild(branch, index + 1, right.key(0), right);
    branch.addToCount(index, -branch.count(index + 1));
    appended = atEnd;
  }

  private void mergeIntoLeft(Node branch, int index) {
    Entry<Node> leftEntry = childEntry(branch, index - 1);
    Node left = pages.read(leftEntry);
    Node right = child(branch, index);
    if (left.size() + right.size() <= MOST_ITEMS * 3 / 4
        && left.contentBytes() + right.contentBytes() <= MOST_LEAF_BYTES) {
      if (!right.leaf) {
        right.replace(0, branch.key(index), right.value(0));
      }
      right.moveTo(left, 0);
      pages.changed(leftEntry);
      branch.addToCount(index - 1, branch.count(index));
      removeChild(branch, index);
    }
  }

  private void addChild(Node branch, int index, byte[] key, Node child) {
    long id = pages.takeId();
    ByteWriter value = new ByteWriter(16);
    value.writeCount(id);
    branch.insert(index, key, value.toBytes(), child.countBefore(child.size()));
    branch.setChild(index, pages.add(id, 0, child));
  }

  private void removeChild(Node branch, int index) {
    pages.remove(childEntry(branch, index));
    pages.releaseId();
    branch.remove(index);
  }

  private Entry<Node> childEntry(Node branch, int index) {
    Entry<Node> entry = branch.child(index);
    if (entry == null || entry.value == null) {
      entry = pages.load(new ByteReader(branch.value(index)).readCount(), 0);
      branch.setChild(index, entry);
    }
    return entry;
  }
}
