package dev.millrace.engine.operator;

/** What happens at one instant, in order. */
public enum Phase {
  /** An input partition says that the clock starts. */
  START,
  /** Slices close. The trigger's timestamp is one microsecond before the instant. */
  CLOSE,
  /** Windows that are read without triggering drop their due rows. */
  DROP,
  /** Statements fire their OUTPUT clauses and drop due rows from the windows that trigger them. */
  TIMER,
  /** AT STARTUP values. */
  STARTUP,
  /** The backlog of REFERENCE streams. */
  REFERENCE,
  /** Input rows. */
  INPUT
}
