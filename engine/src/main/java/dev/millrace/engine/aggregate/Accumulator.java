package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;

/**
 * One way to sum up the rows of a group, from which one or more aggregates can be read. Its state
 * is in the group. It is given only the rows that pass its FILTER and, unless it asks, have no
 * NULL.
 */
interface Accumulator {
  void add(Accumulators group, Row inputs, Place place);

  /** Takes back a row that was added. */
  void remove(Accumulators group, Row inputs, Place place);

  /** How to read one of the aggregates that it serves. */
  Reading reading(AggregateCall call, Failures failures);

  /** Reads one aggregate of a group into a column that is NULL so far. */
  interface Reading {
    void read(Accumulators group, Row results, int column);
  }
}
