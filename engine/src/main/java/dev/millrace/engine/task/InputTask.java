package dev.millrace.engine.task;

import dev.millrace.engine.order.Deliveries;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.task.Counts.Counter;
import dev.millrace.engine.task.Counts.Measure;
import dev.millrace.engine.time.Hint;
import dev.millrace.engine.time.HintBoard;
import dev.millrace.engine.time.Moment;
import dev.millrace.engine.time.Promise;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A task that reads one partition of an input stream. It alone decides which of its rows are late.
 *
 * <p>Its host calls {@link #begin}, hands over a batch of records, and then calls {@link #advance}.
 * Now and then, records or not, it calls {@link #consult} and {@link #advance}.
 */
public final class InputTask extends Task {
  /** Once the mark has passed every row, this often is enough to tell other tasks of it. */
  private static final long IDLE_MARK_MICROS = Micros.PER_SECOND;

  private final Input input;
  private final Input.Timing timing;
  private final HintBoard hints;
  private final Promise promise;
  private final PartitionQueue queue;
  private final Counter read;
  private final Position arriving = new Position();
  private Budget budget = Budget.UNLIMITED;
  private boolean budgetLasts;
  private long wallClock;
  private long newestTime = Long.MAX_VALUE;
  private long announcedTime = Long.MIN_VALUE;
  private @Nullable Moment cut;
  private long cutKnownAt;
  private final Bookmark bookmark;
  private boolean halted;

  /**
   * Rebuilds the task from its store.
   *
   * @param deployedAt the wall clock at deployment, where a clock that runs starts at the latest
   * @param now the steady clock
   */
  public InputTask(TaskSetup setup, HintBoard hints, long deployedAt, long now) {
    super(setup);
    this.hints = hints;
    input = setup.plan().program().inputs().get(setup.stageIndex());
    timing = input.timing();
    promise = new Promise(setup.stageIndex(), setup.task(), timing, now);
    queue = new PartitionQueue(parts, wiring, input, promise);
    bookmark = new Bookmark(parts.records());
    read = parts.counts().counter(Measure.READ, input.name());
    if (timing.clockRuns()) {
      queue.clockStartsBy(deployedAt);
    }
  }

  /** Starts a batch of records. Rows that the budget does not cover wait in the task's state. */
  public void begin(long wallClockMicros, Budget batchBudget) {
    bookmark.set(Bookmark.NONE);
    wallClock = wallClockMicros;
    budget = batchBudget;
    budgetLasts = !isHeld();
  }

  /** Takes a row with its timestamp set, unless its stream is a REFERENCE one. */
  public void offer(Row row, InputRecord record) {
    read.value++;
    if (timing.stamp() == Input.Stamp.NONE) {
      row.setTime(promise.time());
    } else if (isAhead(row.time(), record)
        || (row.time() < promise.time() && isLate(row, record))) {
      return;
    }
    int round = promise.accept(row.time());
    if (!queue.admit(row.time(), round, record.offset(), arriving) || !budgetLasts) {
      queue.hold(arriving, row);
    } else if (fireTimersBefore(arriving, budget)) {
      queue.pass(arriving, row, course.position);
      budgetLasts = finishStep(budget);
    } else {
      budgetLasts = false;
      queue.hold(arriving, row);
    }
  }

  /** Sends a record that holds no row of the stream to the error stream. */
  public void unreadable(String detail, InputRecord record) {
    read.value++;
    reject(Reason.UNREADABLE, Measure.UNREADABLE, detail, record);
  }

  /** Counts a record without a value. */
  public void tombstone() {
    read.value++;
    count(Measure.TOMBSTONES);
  }

  /** Takes a heartbeat, unless it is too far ahead. */
  public void heartbeat(long clock, InputRecord record) {
    if (!isAhead(clock, record)) {
      moveClock(clock);
    }
  }

  /** Promises a time, however far ahead it is. */
  public void moveClock(long clock) {
    promise.heartbeat(clock);
    queue.clockStartsBy(clock);
    announcedTime = Long.MIN_VALUE;
  }

  /**
   * Takes note that every record which the partition held at some instant has been handed over.
   *
   * @param at that instant on the steady clock
   */
  public void readToEnd(long at, long wallClockMicros) {
    promise.readToEnd(at, wallClockMicros);
  }

  /** Exchanges hints with the other partitions; {@code now} is the steady clock. */
  public void consult(long now) {
    if (cut != null) {
      // The cut is like a row elsewhere. Only its round can be promised without making a row late.
      long wait = promise.time() < cut.time() ? timing.maximumDelay() : 0;
      if (halted || promise.hint().readToEndAt() > Micros.plus(cutKnownAt, wait)) {
        promise.raise(cut);
      }
    }
    HintBoard.Summary project = promise.consult(hints, now);
    newestTime = project.newest().time();
    if (!project.newestTimed().isNone()) {
      queue.clockStartsBy(project.newestTimed().time());
    }
  }

  /**
   * Begins a redeploy: releases nothing after the moment that it gives. Once that is committed, it
   * gives the same moment for the rest of this revision.
   */
  public Moment freeze() {
    return queue.freeze();
  }

  /**
   * Goes on to the latest moment at which a partition is frozen; {@code now} is the steady clock.
   */
  public void cutAt(Moment latest, long now) {
    if (cut == null) {
      queue.cutAt(latest);
      cut = latest;
      cutKnownAt = now;
    }
  }

  public Bookmark bookmark() {
    return bookmark;
  }

  /** Stops before a record. The host hands over no more, and the next task begins with that one. */
  public void haltAt(long offset) {
    halted = true;
    bookmark.set(offset);
  }

  @Override
  public void save() {
    super.save();
    bookmark.save();
  }

  public boolean isFrozen() {
    return queue.isFrozen();
  }

  /** Whether further records would only wait for the next revision. */
  public boolean needsNoRecords() {
    return queue.hasPromisedLimit();
  }

  public Hint hint() {
    return promise.hint();
  }

  @Override
  Deliveries deliveries() {
    return queue;
  }

  @Override
  boolean announce(Position mark) {
    boolean idle = timing.clockRuns() && !queue.isFrozen() && announcedTime > newestTime;
    if (idle && mark.time() < Micros.plus(announcedTime, IDLE_MARK_MICROS)) {
      return false;
    }
    announcedTime = mark.time();
    return true;
  }

  private boolean isAhead(long time, InputRecord record) {
    long reference = Math.min(wallClock, record.time());
    if (time <= reference || time <= Micros.plus(reference, timing.maximumAhead())) {
      return false;
    }
    reject(
        Reason.AHEAD,
        Measure.AHEAD,
        "stamped %s, more than MAXIMUM AHEAD (%s) after %s, %s"
            .formatted(
                Micros.toInstant(time),
                span(timing.maximumAhead()),
                reference == wallClock ? "the wall clock" : "its record's Kafka timestamp",
                Micros.toInstant(reference)),
        record);
    return true;
  }

  /** Restamps or rejects a row that is before the promise, and says whether it was rejected. */
  private boolean isLate(Row row, InputRecord record) {
    if (timing.restamp()) {
      row.setTime(promise.time());
      count(Measure.RESTAMPED);
      return false;
    }
    reject(
        Reason.LATE,
        Measure.LATE,
        "stamped %s, %s before the promise of its partition, %s; a longer OUT OF ORDER DELAY or"
                .formatted(
                    Micros.toInstant(row.time()),
                    span(Micros.plus(promise.time(), -row.time())),
                    Micros.toInstant(promise.time()))
            + " MAXIMUM DELAY waits for such rows",
        record);
    return true;
  }

  private void reject(Reason reason, Measure measure, String detail, InputRecord record) {
    count(measure);
    TaskSetup setup = parts.setup();
    long time = record.time() != Long.MAX_VALUE ? record.time() : Math.max(0, promise.time());
    String position = ErrorStream.position(setup.task(), record.offset());
    setup
        .output()
        .error(ErrorStream.row(time, input.name(), position, reason, detail, record.payload()));
  }

  private void count(Measure measure) {
    parts.counts().counter(measure, input.name()).value++;
  }

  private static Duration span(long micros) {
    return Duration.between(Micros.toInstant(0), Micros.toInstant(micros));
  }
}
