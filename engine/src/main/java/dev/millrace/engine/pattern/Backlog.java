package dev.millrace.engine.pattern;

import dev.millrace.model.Row;
import dev.millrace.state.Codec;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows that an attempt may read again, oldest first. The newest few are held as objects, so a
 * short sequence encodes none between commits. Older ones are in a paged deque.
 */
final class Backlog {
  private static final int MOST_OBJECTS = 4;

  /** How the backlogs of one sequence are stored. */
  record Format(StateOwner state, Codec<Row> rows, ByteWriter buffer) {}

  private final Format format;

  /** Null unless it has rows. */
  private @Nullable PagedDeque older;

  /** A ring. */
  private final @Nullable Row[] newest = new Row[MOST_OBJECTS];

  private int first;
  private int objects;
  private long size;

  Backlog(Format format) {
    this.format = format;
  }

  Backlog(Format format, ByteReader in) {
    this.format = format;
    if (in.readByte() != 0) {
      older = format.state().readDeque(in);
      size = older.size();
    }
    for (int left = in.readSize(); left > 0; left--) {
      addLast(format.rows().read(in));
    }
  }

  void write(ByteWriter out) {
    out.writeByte(older == null ? 0 : 1);
    if (older != null) {
      older.write(out);
    }
    out.writeCount(objects);
    for (int index = 0; index < objects; index++) {
      format.rows().write(object(index), out);
    }
  }

  long heapBytes() {
    long bytes = 72 + (older == null ? 0 : older.heapBytes());
    for (int index = 0; index < objects; index++) {
      bytes += object(index).heapBytes();
    }
    return bytes;
  }

  long size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  Row get(long index) {
    long encoded = size - objects;
    return index >= encoded
        ? object((int) (index - encoded))
        : format.rows().read(Objects.requireNonNull(older).get(index));
  }

  void addLast(Row row) {
    if (objects == MOST_OBJECTS) {
      if (older == null) {
        older = format.state().newDeque();
      }
      format.buffer().clear();
      format.rows().write(object(0), format.buffer());
      older.addLast(format.buffer());
      dropObject();
    }
    newest[slot(objects++)] = row;
    size++;
  }

  void removeFirst() {
    if (older == null) {
      dropObject();
    } else {
      older.removeFirst();
      older = older.isEmpty() ? null : older;
    }
    size--;
  }

  private Row object(int index) {
    return Objects.requireNonNull(newest[slot(index)]);
  }

  private void dropObject() {
    newest[first] = null;
    first = slot(1);
    objects--;
  }

  private int slot(int index) {
    return (first + index) & (MOST_OBJECTS - 1);
  }
}
