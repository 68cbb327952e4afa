package dev.millrace.model.expression;

/** The aggregates. Stored plans hold these names. */
public enum AggregateFunction {
  /** With no argument, {@code COUNT(*)}. */
  COUNT,
  SUM,
  AVG,
  MIN,
  MAX,
  /** The value, then a constant offset from the group's oldest row. NULL is not skipped. */
  FIRST,
  /** The value, then a constant offset from the group's newest row. NULL is not skipped. */
  LAST
}
