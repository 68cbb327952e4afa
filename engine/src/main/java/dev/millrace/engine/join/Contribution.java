package dev.millrace.engine.join;

import dev.millrace.model.Row;

/**
 * What one joined row adds to the aggregates of its group.
 *
 * @param identity the ids of its rows, which is also its age
 */
@SuppressWarnings("ArrayRecordComponent")
record Contribution(byte[] identity, byte[] group, Row inputs) {}
