package dev.millrace.engine.task;

import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.order.Deliveries;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.order.TaskRecords;
import dev.millrace.engine.order.TaskRecords.Kind;
import dev.millrace.engine.time.Moment;
import dev.millrace.engine.time.Promise;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Input;
import dev.millrace.state.bytes.ByteReader;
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
 * After a redeploy each sends another, for the new operators.
 *
 * <p>For a redeploy the partition is first frozen: it goes no further than the end of its promise's
 * round. Once all partitions are, the latest of those moments is the cut, and each goes on to
 * exactly there.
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

  private final Course course;
  private final int revision;
  private final Moment origin;
  private @Nullable Moment frozenAt;

  /** Where it was frozen, and then the cut. Nothing from there on is released. */
  private @Nullable Moment limit;

  PartitionQueue(TaskParts task, Wiring wiring, Input input, Promise promise) {
    TaskSetup setup = task.setup();
    this.promise = promise;
    records = task.records();
    course = task.course();
    revision = setup.plan().revision();
    origin = setup.handover().cut();
    readers = wiring.entry(input.channel());
    inputRank = Position.rank(Phase.INPUT, setup.stageIndex(), setup.task());
    held = new HeldRows(task, input, inputRank);
    startRank = Position.rank(Phase.START, setup.stageIndex(), setup.task());
    inOrder = input.timing().outOfOrderDelay() == 0;
    if (input.timing().stamp() != Input.Stamp.NONE && task.program().hasChannel(Channel.START)) {
      startReaders = wiring.entry(Channel.START);
    }
    if (!origin.isNone()) {
      startsBy = origin.time();
    }
    records.read(Kind.CLOCK, "", this::restore);
    promise.raise(origin);
    startsFrom = Math.max(startsFrom, origin.time());
  }

  private void restore(ByteReader in) {
    boolean sameRevision = in.readSize() == revision;
    promise.read(in);
    nextOffset = in.readCount();
    if (in.readByte() != 0) {
      startsBy = in.readLong();
      startsFrom = in.readLong();
    } else if (sameRevision) {
      startReaders = null;
    }
    if (sameRevision && in.hasMore()) {
      frozenAt = Moment.read(in);
      limit = Moment.read(in);
    }
  }

  /** Freezes the partition, unless it is frozen, and says at which moment. */
  Moment freeze() {
    if (frozenAt == null) {
      frozenAt = promise.moment().nextRound();
      limit = frozenAt;
    }
    return frozenAt;
  }

  /** Lets a frozen partition go on to the cut. */
  void cutAt(Moment cut) {
    if (frozenAt == null || frozenAt.isAfter(cut)) {
      throw new IllegalStateException(
          "the cut " + cut + " misses a partition frozen at " + frozenAt);
    }
    limit = cut;
  }

  boolean isFrozen() {
    return limit != null;
  }

  /** Whether no further record can hold a row that it may release. */
  boolean hasPromisedLimit() {
    return limit != null && !limit.isAfter(promise.moment());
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
    return inOrder && held.isEmpty() && limit == null && !course.replaying;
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
    findFront();
    if (limit != null) {
      Position end = limit.start();
      if (ready ? front.compareTo(end) >= 0 : hasPromisedLimit()) {
        ready = false;
        front.set(end);
      }
    }
    return front;
  }

  private void findFront() {
    if (startReaders != null) {
      ready = startsBy <= promise.time();
      if (!ready) {
        startsFrom = promise.time();
      }
      long time = ready ? Math.max(startsBy, startsFrom) : startsFrom;
      front.set(
          time,
          Position.inRound(ready ? startRank : 0, time == origin.time() ? origin.round() : 0),
          0);
      return;
    }
    front.set(promise.time(), Position.inRound(inputRank, promise.round()), nextOffset);
    Position first = held.isEmpty() ? front : held.first();
    ready = first.compareEvents(front) < 0;
    if (ready) {
      front.set(first.time(), first.rank(), first.offset());
    }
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
    held.store();
    scratch.clear();
    scratch.writeCount(revision);
    promise.write(scratch);
    scratch.writeCount(nextOffset);
    scratch.writeByte(startReaders == null ? 0 : 1);
    if (startReaders != null) {
      scratch.writeLong(startsBy);
      scratch.writeLong(startsFrom);
    }
    if (frozenAt != null && limit != null) {
      frozenAt.write(scratch);
      limit.write(scratch);
    }
    byte[] now = scratch.toBytes();
    if (!Arrays.equals(now, saved)) {
      saved = now;
      records.write(Kind.CLOCK, "", out -> out.writeRaw(now));
    }
  }
}
