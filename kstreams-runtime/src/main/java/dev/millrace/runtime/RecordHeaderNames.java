package dev.millrace.runtime;

/** The headers of input records that mean something. Each holds an ISO 8601 time as UTF-8. */
public final class RecordHeaderNames {
  /** Makes the record a heartbeat. */
  public static final String CLOCK = "millrace-clock";

  /** The timestamp of a row of a test case. */
  public static final String TIME = "millrace-time";

  private RecordHeaderNames() {}
}
