package dev.millrace.engine.task;

import dev.millrace.engine.order.Deliveries;
import dev.millrace.engine.order.Outbox;
import dev.millrace.engine.order.Position;
import java.util.List;

/**
 * One task of a stage. It takes the rows that come to it and its own timers in order of position,
 * as far as the marks allow, and knows nothing of idleness. One thread uses it.
 */
public abstract sealed class Task implements AutoCloseable permits ExchangeTask, InputTask {
  final TaskParts parts;
  final Course course;
  final Wiring wiring;
  private final Timers timers;
  private final Takeover takeover;

  /** Rebuilds the task from its store. */
  Task(TaskSetup setup) {
    parts = TaskParts.of(setup);
    course = parts.course();
    timers = parts.timers();
    wiring = new Wiring(parts);
    takeover = new Takeover(parts, wiring);
  }

  abstract Deliveries deliveries();

  /** Does what can be done: one step, if there is any, and then as many as the budget allows. */
  public void advance(Budget budget) {
    if (isHeld()) {
      return;
    }
    if (course.replaying && !takeOver(budget)) {
      return;
    }
    Deliveries rows = deliveries();
    while (fireTimersBefore(rows.front(), budget) && rows.isReady()) {
      rows.deliver(course.position);
      if (!finishStep(budget)) {
        return;
      }
    }
  }

  /** Whether it waits for a database. Its rows and timers then stay in its state. */
  public boolean isHeld() {
    return parts.databases().anyIsDown();
  }

  /** Whether {@link #advance} has something to do. */
  public boolean hasWork() {
    return course.replaying || deliveries().isReady() || timers.isDueBefore(deliveries().front());
  }

  /** Nothing before this position is left to do. */
  public Position mark() {
    if (course.replaying) {
      return new Position();
    }
    Position front = deliveries().front();
    if (!timers.isDueBefore(front)) {
      return front.copy();
    }
    boolean midTurn = timers.front().compareEvents(course.lastResult) == 0;
    return (midTurn ? course.lastResult : timers.front()).copy();
  }

  /** Sends the rows gathered for other tasks, and the mark if it has moved and is needed. */
  public void send() {
    Position mark = mark();
    boolean needed = announce(mark);
    wiring.outboxes().forEach(outbox -> outbox.send(mark, needed));
  }

  /** Sends, and writes all state to the store: the last thing to happen in a transaction. */
  public void save() {
    course.catchUp();
    send();
    takeover.save();
    deliveries().save();
    wiring.outboxes().forEach(Outbox::save);
    wiring.operators().forEach(HostedOperator::save);
    parts.counts().save();
    parts.state().flush();
  }

  /** Whether it has all that it takes over from the revision before. */
  public boolean isWhole() {
    return !course.replaying;
  }

  /** Whether so much state is unwritten that a commit should come early. */
  public boolean wantsCommit() {
    return parts.state().wantsCommit();
  }

  public Counts counts() {
    return parts.counts();
  }

  public List<PendingTimer> pendingTimers() {
    return timers.pending();
  }

  /** Lets go of the heap state, and writes nothing. */
  @Override
  public void close() {
    parts.state().close();
  }

  /** Decides whether tasks that are sent no rows are to hear of this mark now. */
  boolean announce(Position mark) {
    return true;
  }

  /** Works at the takeover, and says whether it is finished. */
  private boolean takeOver(Budget budget) {
    while (takeover.prepare()) {
      if (!finishStep(budget)) {
        return false;
      }
    }
    while (fireTimersBefore(takeover.front(), budget)) {
      if (!takeover.isReady()) {
        takeover.finish();
        return true;
      }
      takeover.deliver(course.position);
      if (!finishStep(budget)) {
        break;
      }
    }
    return false;
  }

  /** Fires the timers before a position, and says whether the budget lasted. */
  final boolean fireTimersBefore(Position position, Budget budget) {
    while (timers.isDueBefore(position)) {
      course.catchUp();
      course.horizon = position.time();
      timers.fire(course.position);
      if (!finishStep(budget)) {
        return false;
      }
    }
    return true;
  }

  /** Ends a delivery or a piece of a timer, and says whether the budget lasts. */
  final boolean finishStep(Budget budget) {
    parts.state().trim();
    long work = course.work + 1;
    course.work = 0;
    return budget.spend(work);
  }
}
