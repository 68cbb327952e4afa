package dev.millrace.benchmarks.comparison;

/**
 * One run of a query, over the input from row {@code from} to just before row {@code to}, which is
 * the input's end.
 *
 * @param name its project, and a part of the name of its consumer group
 */
public record Job(String name, Query query, int from, int to) {
  /** The rows of a job are a multiple of this, so that no slice of trades is cut. */
  public static final int GRAIN = 10_000;

  public int rows() {
    return to - from;
  }

  public long firstMilli() {
    return query.milliOf(from);
  }

  public String outputTopic() {
    return name + "." + query;
  }
}
