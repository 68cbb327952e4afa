package dev.millrace.engine.operator;

import dev.millrace.model.Row;

/**
 * Publishes results into a channel; each is followed to the end before the call returns. The
 * results of one trigger must be published in ascending order, all by one of the two methods.
 */
public interface Outlet {
  /**
   * Publishes result number {@code ordinal} of a trigger that no other task answers: any delivered
   * row, or a timer of an operator that is one task.
   */
  void publish(Row row, long ordinal);

  /**
   * Publishes a result of a timer, which other tasks may answer too.
   *
   * @param order the group's key or the row's age: unique in the turn, and a prefix of no other
   */
  void publish(Row row, byte[] order);
}
