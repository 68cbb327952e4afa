package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.Row;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;

/**
 * KEEP interval, EVERY interval or UNTIL, and nothing else. Rows fall due in the order in which
 * they came, whatever their PER, so one queue and one timer serve all keys.
 */
final class TimeWindow implements Contents {
  private final WindowListener listener;
  private final Arrivals arrivals;
  private final Lifespan lifespan;
  private final Single<PagedDeque> queue;
  private final ByteWriter record = new ByteWriter();
  private long nextDeadline;

  TimeWindow(Reading reading, WindowListener listener, StateOwner state, OperatorContext context) {
    this.listener = listener;
    arrivals = new Arrivals(reading, reading.columns(), listener, state, context);
    lifespan = Lifespan.of(Windows.of(reading.source()).lifetime(), context);
    queue = state.deque("q");
    nextDeadline = firstDeadline(queue.get());
  }

  @Override
  public void insert(Row row) {
    long deadline = lifespan.deadline(row);
    HeldRow held = arrivals.take(row);
    if (!held.isWanted()) {
      return;
    }
    boolean kept = deadline > row.time();
    if (kept) {
      record.clear();
      record.writeLong(deadline);
      held.write(record);
      queue.edit().addLast(record);
      nextDeadline = Math.min(nextDeadline, deadline);
    }
    listener.arrived(held, kept);
  }

  @Override
  public long nextDeadline() {
    return nextDeadline;
  }

  @Override
  public boolean expire(long time) {
    for (int count = 0; nextDeadline <= time && count < RunningWindow.PIECE; count++) {
      PagedDeque rows = queue.edit();
      ByteReader first = rows.first();
      first.skip(Long.BYTES);
      listener.removed(arrivals.read(first), true);
      rows.removeFirst();
      nextDeadline = firstDeadline(rows);
    }
    return nextDeadline > time;
  }

  private static long firstDeadline(PagedDeque rows) {
    return rows.isEmpty() ? Timer.NEVER : rows.first().readLong();
  }
}
