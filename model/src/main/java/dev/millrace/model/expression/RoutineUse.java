package dev.millrace.model.expression;

/**
 * How a query uses an aggregate that is written in SQL.
 *
 * @param incremental whether it is the WINDOW AGGREGATE of that name rather than the plain one
 * @param column which column of the result this call stands for
 * @param version changes with the body, and so gives the operator another id and fresh state
 */
public record RoutineUse(String name, boolean incremental, Over over, int column, String version) {
  /** The rows that it runs over, which decide what its results are. */
  public enum Over {
    /** A stream with no window: the rows that each call returns. */
    STREAM,
    /** A slice, window or join: the rows of TERMINATE, or else the last row returned. */
    WINDOW,
    /** A snapshot or local table: every row returned. */
    TABLE,
    /** The frame of an OVER clause, followed by a WINDOW AGGREGATE as rows come and go. */
    FRAME
  }

  public RoutineUse withColumn(int other) {
    return new RoutineUse(name, incremental, over, other, version);
  }
}
