package dev.millrace.engine.order;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.store.ByteRanges;
import dev.millrace.state.store.ByteStore;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What a task stores of its own, beside its operators' state: the keys that begin with zero. */
public final class TaskRecords {
  private static final int VERSION = 1;

  /** The second byte of a key. */
  public enum Kind {
    BOOKMARK('b'),
    CELLS('c'),
    CLOCK('p'),
    COUNTS('n'),
    FRAME('f'),

    LANE('l'),
    OUTBOX('o'),
    RELOCATION('m'),
    TAKEOVER('t');

    private final char tag;

    Kind(char tag) {
      this.tag = tag;
    }
  }

  private final ByteStore store;

  private final int revision;

  /** Each revision of a plan has exchanges of its own making, so it numbers their frames anew. */
  public TaskRecords(ByteStore store, int revision) {
    this.revision = revision;
    this.store = store;
  }

  int revision() {
    return revision;
  }

  /**
   * The range of the store that holds an operator's cells and nothing else begins with this key.
   */
  public static byte[] keyOfCells(String operator) {
    return key(Kind.CELLS, 0, operator).toBytes();
  }

  /**
   * Deletes what earlier revisions stored of their exchanges, and of operators other than these.
   */
  public void sweep(Collection<String> operators) {
    Set<String> present = Set.copyOf(operators);
    delete(Kind.CELLS, key -> !present.contains(key.readString()));
    delete(Kind.LANE, key -> key.readSize() != revision);
    delete(Kind.OUTBOX, key -> key.readSize() != revision);
  }

  /** How the keys of all records of a kind begin. */
  public static byte[] prefixOf(Kind kind) {
    return new byte[] {0, (byte) kind.tag};
  }

  private void delete(Kind kind, Predicate<ByteReader> stale) {
    byte[] prefix = prefixOf(kind);
    List<byte[]> keys = new ArrayList<>();
    try (ByteRanges.Cursor cursor = store.scan(prefix, Bytes.afterPrefix(prefix))) {
      while (cursor.next()) {
        if (stale.test(new ByteReader(cursor.key(), prefix.length))) {
          keys.add(cursor.key());
        }
      }
    }
    keys.forEach(store::delete);
  }

  /** Hands a stored record to the reader, if there is one. */
  public void read(Kind kind, String name, Consumer<ByteReader> reader) {
    byte[] value = store.get(key(kind, name).toBytes());
    if (value != null) {
      reader.accept(contents(value));
    }
  }

  /** What {@link #write} was given for a stored value. */
  public static ByteReader contents(byte[] value) {
    ByteReader in = new ByteReader(value);
    int version = in.readByte();
    if (version != VERSION) {
      throw new IllegalStateException(
          "the stored state has format version %d, and this release reads %d"
              .formatted(version, VERSION));
    }
    return in;
  }

  public void write(Kind kind, String name, Consumer<ByteWriter> writer) {
    ByteWriter out = new ByteWriter();
    out.writeByte(VERSION);
    writer.accept(out);
    store.put(key(kind, name).toBytes(), out.toBytes());
  }

  Frame readFrame(String lane, long index) {
    byte[] bytes = store.get(frameKey(lane, index));
    if (bytes == null) {
      throw new BrokenExchangeException("a stored frame from " + lane + " is missing");
    }
    return Frame.read(bytes);
  }

  void writeFrame(String lane, long index, Frame frame) {
    store.put(frameKey(lane, index), frame.bytes());
  }

  void deleteFrame(String lane, long index) {
    store.delete(frameKey(lane, index));
  }

  private byte[] frameKey(String lane, long index) {
    ByteWriter key = key(Kind.FRAME, lane);
    key.writeLong(index);
    return key.toBytes();
  }

  private ByteWriter key(Kind kind, String name) {
    return key(kind, revision, name);
  }

  private static ByteWriter key(Kind kind, int revision, String name) {
    ByteWriter key = new ByteWriter();
    key.writeByte(0);
    key.writeByte(kind.tag);
    if (kind == Kind.LANE || kind == Kind.OUTBOX) {
      key.writeCount(revision);
    }
    key.writeString(name);
    return key;
  }
}
