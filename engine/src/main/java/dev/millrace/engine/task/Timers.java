package dev.millrace.engine.task;

import dev.millrace.engine.operator.Timer;
import dev.millrace.engine.order.Contender;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.order.Ranking;
import dev.millrace.engine.time.Moment;
import java.util.ArrayList;
import java.util.List;

/** The timers of a task's operators, in the order of their positions. */
final class Timers {
  private final Ranking<Entry> ranking = new Ranking<>();
  private final List<Entry> entries = new ArrayList<>();

  private final Moment origin;

  /** The plan begins at {@code origin}, so timers of that instant fire in its round. */
  Timers(Moment origin) {
    this.origin = origin;
    // So that there is always a first.
    add("", 0, time -> {});
  }

  Timer add(String operator, long rank, Timer.Handler handler) {
    Entry entry = new Entry(operator, rank, handler);
    entries.add(entry);
    ranking.add(entry);
    return entry;
  }

  /** The position of the next timer; its time is {@link Timer#NEVER} if none is set. */
  Position front() {
    return ranking.first().front();
  }

  boolean isDueBefore(Position position) {
    Entry first = ranking.first();
    return first.front().compareEvents(position) < 0 && first.isReady();
  }

  /** Fires one piece of the next timer, with {@code at} set to its position. */
  void fire(Position at) {
    Entry entry = ranking.first();
    if (entry.front().compareEvents(at) < 0) {
      throw new IllegalStateException(
          entry.operator + " set a timer for " + entry.front() + " at " + at);
    }
    at.set(entry.front());
    entry.set(Timer.NEVER);
    entry.handler.fire(at.time());
  }

  List<PendingTimer> pending() {
    return entries.stream()
        .filter(Entry::isReady)
        .map(entry -> new PendingTimer(entry.operator, entry.front().time(), entry.repeating))
        .toList();
  }

  private final class Entry extends Contender implements Timer {
    private final String operator;
    private final Handler handler;
    private final long rank;
    private boolean repeating;

    Entry(String operator, long rank, Handler handler) {
      this.operator = operator;
      this.handler = handler;
      this.rank = rank;
      front.set(NEVER, rank, 0);
    }

    @Override
    protected boolean isReady() {
      return front.time() != NEVER;
    }

    @Override
    public void set(long time) {
      if (time != front.time()) {
        front.set(time, time == origin.time() ? Position.inRound(rank, origin.round()) : rank, 0);
        ranking.moved(this);
      }
    }

    @Override
    public void setNoLaterThan(long time) {
      if (time < front.time()) {
        set(time);
      }
    }

    @Override
    public void setRepeating(boolean repeating) {
      this.repeating = repeating;
    }
  }
}
