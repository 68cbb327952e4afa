package dev.millrace.engine.local;

import dev.millrace.model.Row;

/** Gets the rows of a run's output streams, the error stream among them. */
public interface RunListener {
  void row(String stream, Row row);
}
