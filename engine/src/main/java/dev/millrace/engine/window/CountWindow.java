package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.window.Capacity;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;

/** KEEP [EVERY] n ROWS and nothing else: a queue for each value of PER. */
final class CountWindow implements Contents {
  private final Capacity.Rows capacity;
  private final WindowListener listener;
  private final StateOwner state;
  private final Arrivals arrivals;
  private final RowKey per;
  private final Table<PagedDeque> queues;
  private final ByteWriter record = new ByteWriter();

  CountWindow(
      Capacity.Rows capacity,
      Reading reading,
      WindowListener listener,
      StateOwner state,
      OperatorContext context) {
    this.capacity = capacity;
    this.listener = listener;
    this.state = state;
    arrivals = new Arrivals(reading, reading.columns(), listener, state, context);
    per = new RowKey(Windows.of(reading.source()).per(), context);
    queues = state.table("q", state.dequeCodec());
  }

  @Override
  public void insert(Row row) {
    PagedDeque queue = queues.editOrAdd(per.of(row), state::newDeque);
    if (queue.size() >= capacity.count()) {
      do {
        arrivals.read(queue.first()).reportRemoval(listener, false);
        queue.removeFirst();
      } while (capacity.jumping() && !queue.isEmpty());
    }
    HeldRow held = arrivals.take(row);
    record.clear();
    held.write(record);
    queue.addLast(record);
    held.reportArrival(listener, true);
  }
}
