package dev.millrace.engine.aggregate;

/** How rows leave a group. The less is possible, the less has to be remembered. */
public enum Removal {
  /** Rows are added oldest first, and only ever leave all together. */
  NEVER,
  /** Rows are added oldest first, and leave in the same order. */
  OLDEST_FIRST,
  /** Rows are added and leave in any order. */
  ANY_ORDER
}
