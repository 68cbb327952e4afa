package dev.millrace.engine.aggregate;

/**
 * An accumulator that can sum up two groups from their states alone. That state is small and has no
 * pages, so a copy of its stored form is a group of its own.
 */
interface Mergeable extends Accumulator {
  /**
   * Adds the rows of another group, which stays as it is, as if they came after the group's own.
   */
  void merge(Accumulators group, Accumulators newer);
}
