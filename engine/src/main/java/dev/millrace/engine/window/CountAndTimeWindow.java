package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Window;
import dev.millrace.state.Deadlines;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Objects;

/**
 * KEEP [EVERY] n ROWS together with a time policy other than FOR. Both take the oldest row of a
 * pane, so each pane is a queue, and only its oldest row has a deadline.
 */
final class CountAndTimeWindow implements Contents {
  private final Capacity.Rows capacity;
  private final WindowListener listener;
  private final StateOwner state;
  private final Arrivals arrivals;
  private final Lifespan lifespan;
  private final RowKey per;

  /** Each record is a row's deadline, its id, and the row. */
  private final Table<PagedDeque> panes;

  /** The key of each pane, under the deadline and id of its oldest row. */
  private final Deadlines oldest;

  private final ByteWriter record = new ByteWriter();

  CountAndTimeWindow(
      Capacity.Rows capacity,
      Reading reading,
      WindowListener listener,
      StateOwner state,
      OperatorContext context) {
    Window window = Windows.of(reading.source());
    this.capacity = capacity;
    this.listener = listener;
    this.state = state;
    arrivals = new Arrivals(reading, reading.columns(), listener, state, context);
    lifespan = Lifespan.of(window.lifetime(), context);
    per = new RowKey(window.per(), context);
    panes = state.table("q", state.dequeCodec());
    oldest = state.deadlines("d");
  }

  @Override
  public void insert(Row row) {
    long deadline = lifespan.deadline(row);
    byte[] key = per.of(row).toBytes();
    if (deadline <= row.time()) {
      arrivals.take(row).reportArrival(listener, false);
      return;
    }

    PagedDeque pane = panes.editOrAdd(key, state::newDeque);
    boolean full = pane.size() >= capacity.count();
    if (full) {
      ByteReader first = pane.first();
      oldest.remove(first.readLong(), IdKeys.of(first.readCount()));
      do {
        removeOldest(pane, false);
      } while (capacity.jumping() && !pane.isEmpty());
    }

    HeldRow held = arrivals.take(row);
    record.clear();
    record.writeLong(deadline);
    record.writeCount(held.id());
    held.write(record);
    pane.addLast(record);
    if (full || pane.size() == 1) {
      watch(key, pane);
    }
    held.reportArrival(listener, true);
  }

  @Override
  public long nextDeadline() {
    return oldest.earliest();
  }

  @Override
  public boolean expire(long time) {
    for (int count = 0; count < RunningWindow.PIECE; count++) {
      Deadlines.Due due = oldest.poll(time);
      if (due == null) {
        return true;
      }
      PagedDeque pane = Objects.requireNonNull(panes.edit(due.value()));
      removeOldest(pane, true);
      if (!pane.isEmpty()) {
        watch(due.value(), pane);
      }
    }
    return oldest.earliest() > time;
  }

  private void watch(byte[] key, PagedDeque pane) {
    ByteReader first = pane.first();
    oldest.add(first.readLong(), IdKeys.of(first.readCount()), key);
  }

  private void removeOldest(PagedDeque pane, boolean due) {
    ByteReader first = pane.first();
    first.skip(Long.BYTES);
    first.readCount();
    arrivals.read(first).reportRemoval(listener, due);
    pane.removeFirst();
  }
}
