package dev.millrace.engine.task;

/**
 * How much a task may do before it returns. One mark can release millions of rows, and a commit can
 * only come between calls. What a task publishes never depends on its budget.
 */
public interface Budget {
  Budget UNLIMITED = work -> true;

  /** Takes note of work done, counted in rows, and says whether the task may go on. */
  boolean spend(long work);
}
