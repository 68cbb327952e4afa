package dev.millrace.benchmarks.kafka;

/**
 * One run of a workload, over the input from row {@code from} to just before row {@code to}.
 *
 * @param name its output topic, and a part of the name of its consumer group
 */
record Job(String name, Workload workload, int from, int to) {
  int rows() {
    return to - from;
  }

  long firstMilli() {
    return Trade.FIRST_MILLI + from;
  }
}
