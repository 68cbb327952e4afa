package dev.millrace.engine.order;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.store.ByteStore;
import java.util.function.Consumer;

/** What a task stores of its own, beside its operators' state: the keys that begin with zero. */
public final class TaskRecords {
  private static final int VERSION = 1;

  /** The second byte of a key. */
  public enum Kind {
    CELLS('c'),
    CLOCK('p'),
    COUNTS('n'),
    FRAME('f'),
    LANE('l'),
    OUTBOX('o');

    private final char tag;

    Kind(char tag) {
      this.tag = tag;
    }
  }

  private final ByteStore store;

  public TaskRecords(ByteStore store) {
    this.store = store;
  }

  /** Hands a stored record to the reader, if there is one. */
  public void read(Kind kind, String name, Consumer<ByteReader> reader) {
    byte[] value = store.get(key(kind, name).toBytes());
    if (value == null) {
      return;
    }
    ByteReader in = new ByteReader(value);
    int version = in.readByte();
    if (version != VERSION) {
      throw new IllegalStateException(
          "the stored state has format version %d, and this release reads %d"
              .formatted(version, VERSION));
    }
    reader.accept(in);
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

  private static byte[] frameKey(String lane, long index) {
    ByteWriter key = key(Kind.FRAME, lane);
    key.writeLong(index);
    return key.toBytes();
  }

  private static ByteWriter key(Kind kind, String name) {
    ByteWriter key = new ByteWriter();
    key.writeByte(0);
    key.writeByte(kind.tag);
    key.writeString(name);
    return key;
  }
}
