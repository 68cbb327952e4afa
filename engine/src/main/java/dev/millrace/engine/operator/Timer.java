package dev.millrace.engine.operator;

/**
 * The next instant at which an operator has something to do. It is not stored: the operator keeps
 * its deadlines in its own state, and sets the timer to the earliest when it is rebuilt.
 */
public interface Timer {
  long NEVER = Long.MAX_VALUE;

  /** Replaces the instant. Setting the one it already has costs nothing. */
  void set(long time);

  /** Sets the instant, unless an earlier one is set. */
  void setNoLaterThan(long time);

  /**
   * Says that this timer would go on firing for ever, as OUTPUT ALL EVERY does, so that a run which
   * moves the clock until nothing is pending does not wait for it.
   */
  void setRepeating(boolean repeating);

  /** What a timer calls. */
  interface Handler {
    /**
     * Does a bounded piece of what is due, about a thousand rows or groups at most. The timer is
     * unset on entry: set it to the same instant if more is left, or else to the next. Between two
     * pieces no row arrives, but the task may commit or be rebuilt, so progress must be state.
     */
    void fire(long time);
  }
}
