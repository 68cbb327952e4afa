package dev.millrace.engine.result;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Micros;
import dev.millrace.model.window.Schedule;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/** Thins out repeating ticks: of those in one jump of the clock, only the last ones fire. */
public final class Ticker {
  /** No list of times has a longer gap. */
  private static final long LONGEST_GAP = TimeUnit.DAYS.toMicros(8);

  private final Schedule schedule;
  private final OperatorContext context;
  private final int limit;

  /** The horizon up to which the ticks are known to be few enough, from {@link #countedFrom} on. */
  private long countedTo = Long.MIN_VALUE;

  private long countedFrom = Long.MAX_VALUE;

  public Ticker(Schedule schedule, OperatorContext context) {
    this.schedule = schedule;
    this.context = context;
    limit = context.limits().ticksPerJump();
  }

  /** The first tick that is to fire: this one, which has fallen due, or a later one. */
  public long firstToFire(long due) {
    long horizon = context.horizon();
    if (due >= horizon || (due >= countedFrom && horizon <= countedTo)) {
      return due;
    }
    long kept = Math.max(due, firstOfLast(due - 1, horizon));
    countedFrom = kept;
    countedTo = horizon;
    if (kept > due) {
      context
          .trigger()
          .limitReached(
              "the clock jumped over more than %d ticks, so those from %s until %s did not fire; raise ticks-per-jump to keep them"
                  .formatted(limit, Micros.toInstant(due), Micros.toInstant(kept)));
    }
    return kept;
  }

  /** The earliest of the last ticks that are later than {@code time} and up to the horizon. */
  private long firstOfLast(long time, long horizon) {
    if (schedule instanceof Schedule.Every every) {
      return schedule.after(Math.max(time, before(horizon, every.period())));
    }
    Deque<Long> last = new ArrayDeque<>();
    long tick = schedule.after(Math.max(time, before(horizon, LONGEST_GAP)));
    for (; tick <= horizon && tick != Long.MAX_VALUE; tick = schedule.after(tick)) {
      last.addLast(tick);
      if (last.size() > limit) {
        last.removeFirst();
      }
    }
    return last.isEmpty() ? tick : last.getFirst();
  }

  /** The time {@code limit} gaps before the horizon. */
  private long before(long horizon, long gap) {
    return gap > Long.MAX_VALUE / Math.max(1, limit)
        ? Long.MIN_VALUE
        : Micros.plus(horizon, -gap * limit);
  }
}
