package dev.millrace.engine.order;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;

/**
 * One record of an exchange: rows from one task to another, in order of position.
 *
 * <p>Its bytes are the format version, the revision of the plan, the sender's stage and task, the
 * frame's number, the mark, and then for each row its route, its position and its columns.
 *
 * @param number counted from 0 for each sender and destination
 * @param mark nothing before this position will follow from the sender
 * @param rowsAt where in {@code bytes} the rows begin
 */
@SuppressWarnings("ArrayRecordComponent") // Frames are never compared, and a copy would cost.
record Frame(
    int revision, int stage, int task, long number, Position mark, byte[] bytes, int rowsAt) {
  private static final int VERSION = 1;

  static byte[] write(
      int revision, int stage, int task, long number, Position mark, ByteWriter rows) {
    ByteWriter header = new ByteWriter();
    header.writeByte(VERSION);
    header.writeCount(revision);
    header.writeCount(stage);
    header.writeCount(task);
    header.writeCount(number);
    mark.write(header);
    byte[] bytes = new byte[header.size() + rows.size()];
    System.arraycopy(header.array(), 0, bytes, 0, header.size());
    System.arraycopy(rows.array(), 0, bytes, header.size(), rows.size());
    return bytes;
  }

  static Frame read(byte[] bytes) {
    ByteReader in = new ByteReader(bytes);
    int version = in.hasMore() ? in.readByte() : 0;
    if (version != VERSION) {
      throw new BrokenExchangeException(
          "a record of the exchange has format version %d, and this release reads %d"
              .formatted(version, VERSION));
    }
    int revision = in.readSize();
    int stage = in.readSize();
    int task = in.readSize();
    long number = in.readCount();
    Position mark = new Position();
    mark.read(in);
    return new Frame(revision, stage, task, number, mark, bytes, in.offset());
  }

  boolean hasRows() {
    return rowsAt < bytes.length;
  }
}
