package dev.millrace.engine.result;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.Micros;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.function.Consumer;

/** Records that fall due one fixed interval after they were added, and so in that order. */
final class DueQueue {
  private final long interval;
  private final Single<PagedDeque> records;
  private final Consumer<ByteReader> onDue;
  private final Timer timer;
  private final ByteWriter buffer = new ByteWriter();

  DueQueue(
      long interval,
      Single<PagedDeque> records,
      OperatorContext context,
      Consumer<ByteReader> onDue) {
    this.interval = interval;
    this.records = records;
    this.onDue = onDue;
    timer = context.timer(Phase.TIMER, 0, this::fire);
    timer.set(earliest());
  }

  /** Says that what falls due publishes nothing, so that no run should wait for it. */
  void markUnhurried() {
    timer.setRepeating(true);
  }

  void add(long now, Consumer<ByteWriter> contents) {
    long due = Micros.plus(now, interval);
    buffer.clear();
    buffer.writeSigned(due);
    contents.accept(buffer);
    records.edit().addLast(buffer);
    timer.setNoLaterThan(due);
  }

  private void fire(long time) {
    for (int i = 0; i < OutputRule.PIECE && earliest() <= time; i++) {
      ByteReader record = records.get().first();
      record.readSigned();
      onDue.accept(record);
      records.edit().removeFirst();
    }
    timer.set(earliest());
  }

  private long earliest() {
    PagedDeque queue = records.get();
    return queue.isEmpty() ? Timer.NEVER : queue.first().readSigned();
  }
}
