package dev.millrace.engine.order;

import dev.millrace.engine.order.TaskRecords.Kind;
import java.util.function.BiConsumer;

/** What one task sends to all the tasks of one later stage. */
public final class Outbox {
  private final String name;
  private final TaskRecords records;
  private final FrameWriter[] writers;
  private final Position sentMark = new Position();
  private boolean changed;

  /**
   * Picks up the numbering where it was stored.
   *
   * @param name the id of the receiving stage
   * @param send takes a frame for one of its {@code receivers} tasks
   */
  public Outbox(
      int stage,
      int task,
      String name,
      int receivers,
      TaskRecords records,
      BiConsumer<Integer, byte[]> send) {
    this.name = name;
    this.records = records;
    long[] numbers = new long[receivers];
    records.read(
        Kind.OUTBOX,
        name,
        in -> {
          sentMark.read(in);
          for (int i = 0; i < receivers; i++) {
            numbers[i] = in.readCount();
          }
        });
    writers = new FrameWriter[receivers];
    for (int i = 0; i < receivers; i++) {
      int receiver = i;
      writers[i] =
          new FrameWriter(
              records.revision(),
              stage,
              task,
              numbers[i],
              frame -> {
                changed = true;
                send.accept(receiver, frame);
              });
    }
  }

  public int receivers() {
    return writers.length;
  }

  public FrameWriter to(int receiver) {
    return writers[receiver];
  }

  /** Sends all rows, and, if {@code toAll} and the mark has moved, an empty frame to the others. */
  public void send(Position mark, boolean toAll) {
    boolean announce = toAll && mark.compareTo(sentMark) > 0;
    if (announce) {
      sentMark.set(mark);
    }
    for (FrameWriter writer : writers) {
      if (announce || !writer.isEmpty()) {
        writer.send(mark);
      }
    }
  }

  /** Stores the numbering. All rows must have been sent. */
  public void save() {
    if (changed) {
      changed = false;
      records.write(
          Kind.OUTBOX,
          name,
          out -> {
            sentMark.write(out);
            for (FrameWriter writer : writers) {
              out.writeCount(writer.nextNumber());
            }
          });
    }
  }
}
