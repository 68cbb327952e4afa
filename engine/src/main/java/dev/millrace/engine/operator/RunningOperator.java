package dev.millrace.engine.operator;

import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import org.jspecify.annotations.Nullable;

/**
 * An operator in one task. Its constructor rebuilds it from its stored state, timers included; it
 * may be thrown away after any commit, which can come between any two calls from the task.
 */
public interface RunningOperator {
  /**
   * Takes a row on one of the ports of its plan, CELL ports aside. In a loop this is called, on a
   * port that does not trigger, while the operator is itself publishing.
   */
  void accept(int port, Row row);

  /** What a row must pass to matter at all. The task may withhold the others, or may not. */
  default @Nullable Gate gate() {
    return null;
  }

  /** Another way in, for the rows that pass a filter. The task may use it, or may not. */
  default @Nullable Absorber absorber(@Nullable Expression filter) {
    return null;
  }
}
