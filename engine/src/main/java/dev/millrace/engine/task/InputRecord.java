package dev.millrace.engine.task;

import org.jspecify.annotations.Nullable;

/** The record that a row was read from. One object may stand for one record after another. */
public interface InputRecord {
  /** It rises from record to record of a partition. */
  long offset();

  /** The record's own timestamp in microseconds, or Long.MAX_VALUE if it has none. */
  long time();

  /** The bytes to keep if the record is rejected. */
  byte @Nullable [] payload();
}
