package dev.millrace.engine.join;

import dev.millrace.model.Row;

/** What a step does to one row of a window. */
record Change(Kind kind, long id, Row row) {
  /** The ways in and out of a window. */
  enum Kind {
    ARRIVES,
    RETURNS,
    LEAVES
  }
}
