package dev.millrace.model.plan;

import dev.millrace.model.Schema;
import java.util.List;

/**
 * A flow of rows: a stream, the rows inserted into a named window, the values of a variable, or a
 * link between two parts of a statement. The names that the planner makes up begin with {@code $}.
 *
 * @param readers in the order in which each row is handed to them
 */
public record Channel(String name, Schema schema, List<Reader> readers) {
  /**
   * The channel on which each input partition says, with one empty row, when the clock starts as
   * far as it can tell. The first such row to arrive is the start. It exists only if it is read.
   */
  public static final String START = "$start";

  public Channel {
    readers = List.copyOf(readers);
  }

  /** An operator, and an index into its {@link Operator#ports()}. */
  public record Reader(String operator, int port) {}
}
