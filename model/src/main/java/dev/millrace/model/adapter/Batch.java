package dev.millrace.model.adapter;

import dev.millrace.model.Row;
import java.util.List;

/** Committed rows of a stream, in order. */
public interface Batch {
  List<Row> rows();

  /** The position after the first {@code count} rows. */
  String positionAfter(int count);

  /** The position after all its rows. */
  default String position() {
    return positionAfter(rows().size());
  }

  /**
   * Sends a row to the error stream, once however often it is rejected. Call it in the order of the
   * rows, and before a position past the row is stored.
   */
  void reject(int index, String detail);
}
