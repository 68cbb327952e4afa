package dev.millrace.engine.task;

import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.order.Deliveries;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.order.TaskRecords;
import dev.millrace.engine.order.TaskRecords.Kind;
import dev.millrace.engine.time.Promise;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Input;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The accepted rows of one input partition, released in order as its promise reaches them.
 *
 * <p>If the program needs to know when the clock starts, the first thing released is this
 * partition's START row: at the earliest row, heartbeat or deployment that it knows of. Every
 * partition sends one, none is earlier than the true start, and the earliest is the true start.
 */
final class PartitionQueue implements Deliveries {
  private final Promise promise;
  private final TaskRecords records;
  private final HeldRows held;
  private final Consumer<Row> readers;
  private final long inputRank;
  private final long startRank;
  private final boolean inOrder;
  private final Position front = new Position();
  private final ByteWriter scratch = new ByteWriter();
  private byte[] saved = {};
  private long nextOffset;
  private boolean ready;

  /** Null once the START row has gone, or if nobody reads it. */
  private @Nullable Consumer<Row> startReaders;

  private long startsBy = Long.MAX_VALUE;

  /** The time of the marks given so far, which the START row may not precede. */
  private long startsFrom = Long.MIN_VALUE;

  PartitionQueue(TaskParts task, Wiring wiring, Input input, Promise promise) {
    TaskSetup setup = task.setup();
    this.promise = promise;
    records = task.records();
    held = new HeldRows(task, input);
    readers = wiring.entry(input.channel());
    inputRank = Position.rank(Phase.INPUT, setup.stageIndex(), setup.task());
    startRank = Position.rank(Phase.START, setup.stageIndex(), setup.task());
    inOrder = input.timing().outOfOrderDelay() == 0;
    if (input.timing().stamp() != Input.Stamp.NONE && task.program().hasChannel(Channel.START)) {
      startReaders = wiring.entry(Channel.START);
    }
    records.read(
        Kind.CLOCK,
        "",
        in -> {
          promise.read(in);
          nextOffset = in.readCount();
          if (in.readByte() == 0) {
            startReaders = null;
          } else {
            startsBy = in.readLong();
            startsFrom = in.readLong();
          }
        });
  }

  void clockStartsBy(long time) {
    startsBy = Math.min(startsBy, time);
  }

  /** Gives an accepted row its position, and says whether nothing here has to go before it. */
  boolean admit(long time, int round, long offset, Position position) {
    position.set(time, Position.inRound(inputRank, round), offset);
    nextOffset = offset + 1;
    if (startReaders != null) {
      clockStartsBy(time);
      return false;
    }
    return inOrder && held.isEmpty();
  }

  /** Hands an admitted row straight to its readers. */
  void pass(Position position, Row row, Position at) {
    at.set(position.time(), position.rank(), position.offset());
    readers.accept(row);
  }

  void hold(Position position, Row row) {
    held.add(position, row);
  }

  @Override
  public Position front() {
    if (startReaders != null) {
      ready = startsBy <= promise.time();
      if (!ready) {
        startsFrom = promise.time();
      }
      front.set(ready ? Math.max(startsBy, startsFrom) : startsFrom, ready ? startRank : 0, 0);
      return front;
    }
    front.set(promise.time(), Position.inRound(inputRank, promise.round()), nextOffset);
    ready = !held.isEmpty() && held.first().compareEvents(front) < 0;
    if (ready) {
      front.set(held.first());
    }
    return front;
  }

  @Override
  public boolean isReady() {
    front();
    return ready;
  }

  @Override
  public void deliver(Position at) {
    at.set(front());
    Consumer<Row> start = startReaders;
    startReaders = null;
    Row row = start == null ? held.removeFirst() : new Row(0);
    row.setTime(at.time());
    (start == null ? readers : start).accept(row);
  }

  @Override
  public void save() {
    scratch.clear();
    promise.write(scratch);
    scratch.writeCount(nextOffset);
    scratch.writeByte(startReaders == null ? 0 : 1);
    if (startReaders != null) {
      scratch.writeLong(startsBy);
      scratch.writeLong(startsFrom);
    }
    byte[] now = scratch.toBytes();
    if (!Arrays.equals(now, saved)) {
      saved = now;
      records.write(Kind.CLOCK, "", out -> out.writeRaw(now));
    }
  }
}
