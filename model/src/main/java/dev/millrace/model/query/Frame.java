package dev.millrace.model.query;

import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import java.util.List;

/**
 * The rows that an OVER clause covers: the current one, and some before it in its partition.
 *
 * @param preceding how many rows, or microseconds, it reaches back; both ends are included
 */
public record Frame(List<Expression> partitionBy, Reach reach, long preceding) {

  public Frame {
    partitionBy = List.copyOf(partitionBy);
  }

  /** What limits a frame. */
  public enum Reach {
    ROWS,
    RANGE,
    UNLIMITED
  }

  /** An aggregate over a frame. */
  public record Call(AggregateCall aggregate, Frame frame) {}
}
