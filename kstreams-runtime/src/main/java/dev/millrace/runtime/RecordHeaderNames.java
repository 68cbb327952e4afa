package dev.millrace.runtime;

/**
 * The headers of input records that mean something. Each holds UTF-8, and a time is in ISO 8601.
 */
public final class RecordHeaderNames {
  /** Makes the record a heartbeat. */
  public static final String CLOCK = "millrace-clock";

  /** The timestamp of a row of a test case. */
  public static final String TIME = "millrace-time";

  /** Has the record rejected as unreadable. It holds the reason: why a line of a file is no row. */
  public static final String UNREADABLE = "millrace-unreadable";

  private RecordHeaderNames() {}
}
