package dev.millrace.engine.expression;

import dev.millrace.model.Row;

/** What expressions can ask of the event that is being answered. */
public interface Trigger {
  /** The timestamp of the trigger: NOW(), and the timestamp of its results. */
  long now();

  /** A number that depends on the trigger's position, and on how many were drawn there before. */
  long nextRandom();

  /**
   * The same for the results of a group. Where one event has results in many tasks, the number
   * depends on the group's key, and not on which other groups its task has.
   */
  default long nextRandom(Row groupKey) {
    return nextRandom();
  }

  /** Counts a value that could not be computed, and samples it into the error stream. */
  void expressionFailed(String detail);

  /** Reports to the error stream that a limit cut something short. */
  void limitReached(String detail);
}
