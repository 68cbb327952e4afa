package dev.millrace.engine.task;

import dev.millrace.engine.order.Position;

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

  /** Checks what would otherwise show only as a different answer at another parallelism. */
  void noteTimerResult() {
    if (position.compareTo(lastResult) < 0) {
      throw new IllegalStateException("a timer published " + position + " after " + lastResult);
    }
    lastResult.set(position);
  }
}
