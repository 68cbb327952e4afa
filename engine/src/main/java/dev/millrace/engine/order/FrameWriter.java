package dev.millrace.engine.order;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.function.Consumer;

/** Gathers the rows that one task sends to one other into numbered frames. */
public final class FrameWriter {
  private static final int FULL_BYTES = 128 << 10;

  private final int revision;
  private final int stage;
  private final int task;
  private final Consumer<byte[]> destination;
  private final ByteWriter rows = new ByteWriter();
  private final Position previous = new Position();
  private long number;

  /** The sender is {@code task} of {@code stage}, and its next frame has this number. */
  FrameWriter(int revision, int stage, int task, long number, Consumer<byte[]> destination) {
    this.revision = revision;
    this.stage = stage;
    this.task = task;
    this.number = number;
    this.destination = destination;
  }

  long nextNumber() {
    return number;
  }

  boolean isEmpty() {
    return rows.size() == 0;
  }

  public void add(int route, Position position, Row row, RowCodec codec) {
    rows.writeCount(route);
    position.writeAfter(previous, rows);
    previous.set(position.time(), position.rank(), position.offset());
    codec.write(row, rows);
    if (rows.size() >= FULL_BYTES) {
      send(position);
    }
  }

  /** Sends the rows so far, or none, with a mark. */
  void send(Position mark) {
    byte[] frame = Frame.write(revision, stage, task, number++, mark, rows);
    rows.clear();
    previous.set(Long.MIN_VALUE, 0, 0);
    destination.accept(frame);
  }
}
