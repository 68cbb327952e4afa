package dev.millrace.engine.time;

import dev.millrace.model.Micros;
import dev.millrace.model.plan.Input;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayDeque;

/**
 * The promise of one input partition: no row that it accepts from now on is earlier. It never
 * falls, and nothing else decides what is late.
 *
 * <p>Every rule that raises it without a row of its own waits for proof that the partition was read
 * to its end. Take MAXIMUM DELAY 2 s and no disorder. At 10.0 s this partition hears of a row
 * stamped 500 elsewhere, while it has rows from 100 on still to read. It may take a minute over
 * them: the sighting waits. Only when it has read all that its topic held at 12.0 s or later does
 * it promise 500. A row stamped 499 that was sent at 11.9 s was in the topic by then, and is read
 * first; one sent at 12.1 s may be late, which is what the user declared.
 */
public final class Promise {
  /** A partition with a long backlog keeps fewer, later sightings: that only delays a promise. */
  private static final int MOST_SIGHTINGS = 1024;

  private record Sighting(long at, Moment newest) {}

  private final int input;
  private final int partition;
  private final Input.Timing timing;
  private final boolean timed;
  private final long bothDelays;
  private final ArrayDeque<Sighting> sightings = new ArrayDeque<>();

  // Two moments, unpacked because every row moves them.
  private long time = Long.MIN_VALUE;
  private int round;
  private long newestTime = Long.MIN_VALUE;
  private int newestRound;

  private Moment sighted = Moment.NONE;
  private boolean acceptedTimedRow;
  private long quietSince;
  private long readToEndAt = Hint.NEVER;

  public Promise(int input, int partition, Input.Timing timing, long now) {
    this.input = input;
    this.partition = partition;
    this.timing = timing;
    timed = timing.stamp() != Input.Stamp.NONE;
    // The rows of a test case are all there at once, so no straggler is worth the wall clock's
    // time.
    long stragglers = timing.stamp() == Input.Stamp.GIVEN ? 0 : timing.outOfOrderDelay();
    bothDelays = Micros.plus(stragglers, timing.maximumDelay());
    quietSince = now;
  }

  public long time() {
    return time;
  }

  public int round() {
    return round;
  }

  public Moment moment() {
    return new Moment(time, round);
  }

  /** Takes note of a row that is not late, and gives its round. */
  public int accept(long rowTime) {
    int rowRound = rowTime == time ? round : 0;
    if (rowTime > newestTime || (rowTime == newestTime && rowRound > newestRound)) {
      newestTime = rowTime;
      newestRound = rowRound;
      if (timed) {
        raiseBehind(rowTime, rowRound);
      }
    }
    acceptedTimedRow = timed;
    return rowRound;
  }

  public void heartbeat(long clock) {
    if (timed) {
      raise(clock, 0);
    }
  }

  /** Takes note that every record which the partition held at that instant has been read. */
  public void readToEnd(long at, long wallClock) {
    readToEndAt = Math.max(readToEndAt, at);
    if (timed && timing.clockRuns()) {
      raise(Micros.plus(wallClock, -bothDelays), 0);
    }
  }

  /** Tells the other partitions of this one, and draws what follows from their hints. */
  public HintBoard.Summary consult(HintBoard board, long now) {
    if (acceptedTimedRow) {
      acceptedTimedRow = false;
      quietSince = now;
    }
    board.post(hint());
    HintBoard.Summary project = board.summary();
    if (timed) {
      followNewest(project.newestTimed(), now);
      if (project.quietFor() > bothDelays && !project.newest().isNone()) {
        raise(project.newest().nextRound());
      }
    } else if (readToEndAt != Hint.NEVER) {
      // Once its backlog is in, a REFERENCE partition keeps pace with the clock and never leads it.
      raise(project.leastPromise());
    }
    board.post(hint());
    return project;
  }

  public Hint hint() {
    return new Hint(
        input, partition, new Moment(newestTime, newestRound), moment(), quietSince, readToEndAt);
  }

  public void write(ByteWriter out) {
    moment().write(out);
    new Moment(newestTime, newestRound).write(out);
  }

  public void read(ByteReader in) {
    raise(Moment.read(in));
    Moment newest = Moment.read(in);
    newestTime = newest.time();
    newestRound = newest.round();
  }

  private void followNewest(Moment newest, long now) {
    if (newest.isAfter(sighted)) {
      sighted = newest;
      if (sightings.size() == MOST_SIGHTINGS) {
        sightings.removeLast();
      }
      sightings.add(new Sighting(now, newest));
    }
    while (!sightings.isEmpty()
        && Micros.plus(sightings.element().at(), timing.maximumDelay()) < readToEndAt) {
      Moment seen = sightings.remove().newest();
      raiseBehind(seen.time(), seen.round());
    }
  }

  /** Rises to OUT OF ORDER DELAY behind a row. */
  private void raiseBehind(long rowTime, int rowRound) {
    long delay = timing.outOfOrderDelay();
    raise(Micros.plus(rowTime, -delay), delay == 0 ? rowRound : 0);
  }

  /** Promises a moment that the project has agreed on. */
  public void raise(Moment to) {
    raise(to.time(), to.round());
  }

  private void raise(long toTime, int toRound) {
    if (toTime > time || (toTime == time && toRound > round)) {
      time = toTime;
      round = toRound;
    }
  }
}
