package dev.millrace.engine.pattern;

import dev.millrace.engine.aggregate.Accumulators;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.Row;
import dev.millrace.model.pattern.RowSequence;
import org.jspecify.annotations.Nullable;

/**
 * The search in one partition of a sequence: how far its current attempt has come, and the rows
 * that a retry or {@code previous} may read. Rows are numbered in the order of their arrival.
 */
final class Attempt {
  /** The rows from number {@link #base} on. */
  final Backlog backlog;

  long base;

  /** The number of the next row to be tried. */
  long cursor;

  /** The variable that it is tried for. */
  int variable;

  /** The number of the first row of each variable's run, up to the current one. */
  final long[] starts;

  long startTime;
  long newestTime;

  /** When the partition is looked at if no row has come by then. */
  long deadline = Timer.NEVER;

  /** The rows that expressions name. */
  final @Nullable Row[] rows;

  /** The aggregates of the runs that have ended. */
  Row aggregates;

  /** Those of the current run, if it has any. */
  @Nullable Accumulators run;

  Attempt(Backlog backlog, RowSequence sequence) {
    this.backlog = backlog;
    starts = new long[sequence.variables().size()];
    rows = new Row[sequence.rows().size()];
    aggregates = new Row(sequence.aggregates().size());
  }

  /** Whether it has taken a row. */
  boolean isOpen() {
    return cursor > starts[0];
  }

  /** Whether the current variable has taken a row. */
  boolean isInRun() {
    return cursor > starts[variable];
  }

  /** Whether it is as good as a new one. */
  boolean isIdle() {
    return !isOpen() && backlog.isEmpty();
  }

  /** The number after those of the stored rows. */
  long end() {
    return base + backlog.size();
  }
}
