package dev.millrace.engine.result;

import dev.millrace.model.Row;
import org.jspecify.annotations.Nullable;

/** A running OUTPUT clause. */
interface OutputRule {
  /** How many rows or groups one piece of a timer handles. */
  int PIECE = 1000;

  /**
   * Takes the next result, and gives the row that leaves in its place now, if any.
   *
   * @param order its place among the results of its trigger
   */
  @Nullable Row pass(Result result, byte[] order);

  /** Hears that a group has emptied or fails HAVING. */
  default void endGroup(byte[] group) {}
}
