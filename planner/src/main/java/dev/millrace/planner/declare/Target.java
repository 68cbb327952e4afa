package dev.millrace.planner.declare;

/** Where a program is going to run, which settles the defaults of its input streams. */
public enum Target {
  /** On Kafka. */
  CLUSTER,
  /** On files: TOPIC is ignored, and the clock holds when the input ends. */
  FILES,
  /**
   * In a test case: every stream but a REFERENCE one is in event time with its timestamps GIVEN, an
   * OUT OF ORDER DELAY of 0 unless declared, a MAXIMUM DELAY of 0, no MAXIMUM AHEAD unless
   * declared, a clock that holds, and its default topic.
   */
  CASE
}
