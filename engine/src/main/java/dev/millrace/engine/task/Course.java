package dev.millrace.engine.task;

import dev.millrace.engine.operator.Absorber;
import dev.millrace.engine.order.Position;
import java.util.ArrayList;
import java.util.List;

/** Where in the sequential run a task is, as it follows one event depth first. */
final class Course {
  final Position position = new Position();

  /** The last result of the timer's turn that is under way: the task's mark if it stops there. */
  final Position lastResult = new Position();

  /** The time of the next row or mark. */
  long horizon;

  /** Rows published since the budget was last charged. */
  long work;

  /** Whether the task is still at its {@link Takeover}, whose results belong to the past. */
  boolean replaying;

  private final List<RowBatch> batches = new ArrayList<>();

  RowBatch newBatch(List<Absorber> absorbers) {
    RowBatch batch = new RowBatch(absorbers, this);
    batches.add(batch);
    return batch;
  }

  /** Hands over the rows that have been put off: before any timer fires, and before a commit. */
  void catchUp() {
    for (int i = 0; i < batches.size(); i++) {
      batches.get(i).handOver();
    }
  }

  /** Checks what would otherwise show only as a different answer at another parallelism. */
  void noteTimerResult() {
    if (position.compareTo(lastResult) < 0) {
      throw new IllegalStateException("a timer published " + position + " after " + lastResult);
    }
    lastResult.set(position);
  }
}
