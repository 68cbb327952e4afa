package dev.millrace.engine.task;

import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import org.jspecify.annotations.Nullable;

/** Where a task's rows leave it. All of it must commit together with the task's store. */
public interface TaskOutput {
  /** Sends a frame to a task of a later stage. */
  void frame(int stage, int task, byte[] frame);

  Writer writer(Operator.Sink sink);

  /** Writes a row of the error stream. */
  void error(Row row);

  /** Writes the rows of one output stream. */
  interface Writer {
    /** Writes the row and returns null, or returns which limit keeps it from being written. */
    @Nullable String write(Row row);
  }
}
