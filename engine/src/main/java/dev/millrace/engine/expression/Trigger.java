package dev.millrace.engine.expression;

/** What expressions can ask of the event that is being answered. */
public interface Trigger {
  /** The timestamp of the trigger: NOW(), and the timestamp of its results. */
  long now();

  /** A number that depends on the trigger's position, and on how many were drawn there before. */
  long nextRandom();

  /** Counts a value that could not be computed, and samples it into the error stream. */
  void expressionFailed(String detail);

  /** Reports to the error stream that a limit cut something short. */
  void limitReached(String detail);
}
