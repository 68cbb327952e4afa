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
  LAST,
  MEDIAN,
  /** The value, then a constant FLOAT from 0 to 1. */
  PERCENTILE,
  STDDEV_SAMP,
  STDDEV_POP,
  VAR_SAMP,
  VAR_POP,
  COVAR_SAMP,
  COVAR_POP,
  CORR,
  REGR_SLOPE,
  REGR_INTERCEPT,
  WEIGHTED_AVG,
  MIN_BY,
  MAX_BY,
  /** A STRING, then a constant separator. */
  STRING_AGG,
  APPROX_COUNT_DISTINCT,
  /** The value, then a constant FLOAT from 0 to 1. */
  APPROX_PERCENTILE,
  /** The value, then two constants: how many values to give, and how many to count. */
  APPROX_TOP_K,
  /** The aggregate in SQL that {@link AggregateCall#routine()} names. */
  DEFINED,
  /** The Java aggregate that {@link AggregateCall#plugIn()} names. */
  PLUG_IN
}
