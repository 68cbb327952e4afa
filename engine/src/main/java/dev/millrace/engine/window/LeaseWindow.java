package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.state.Deadlines;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Objects;

/** KEEP FOR and nothing else: the rows in the order of their deadlines. */
final class LeaseWindow implements Contents {
  private final WindowListener listener;
  private final Arrivals arrivals;
  private final Lifespan lifespan;
  private final Deadlines rows;
  private final ByteWriter record = new ByteWriter();
  private long nextDeadline;

  LeaseWindow(Reading reading, WindowListener listener, StateOwner state, OperatorContext context) {
    this.listener = listener;
    arrivals = new Arrivals(reading, reading.columns(), listener, state, context);
    lifespan = Lifespan.of(Windows.of(reading.source()).lifetime(), context);
    rows = state.deadlines("d");
    nextDeadline = rows.earliest();
  }

  @Override
  public void insert(Row row) {
    long deadline = lifespan.deadline(row);
    HeldRow held = arrivals.take(row);
    boolean kept = deadline > row.time();
    if (kept && held.isWanted()) {
      record.clear();
      held.write(record);
      rows.add(deadline, IdKeys.of(held.id()), record.toBytes());
      nextDeadline = Math.min(nextDeadline, deadline);
    }
    held.reportArrival(listener, kept);
  }

  @Override
  public long nextDeadline() {
    return nextDeadline;
  }

  @Override
  public boolean expire(long time) {
    for (int count = 0; nextDeadline <= time && count < RunningWindow.PIECE; count++) {
      Deadlines.Due due = Objects.requireNonNull(rows.poll(time));
      listener.removed(arrivals.read(new ByteReader(due.value())), true);
      nextDeadline = rows.earliest();
    }
    return nextDeadline > time;
  }
}
