package dev.millrace.engine.operator;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Limits;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.state.StateOwner;
import java.util.function.Function;

/** What a task gives to one of its operators. */
public interface OperatorContext {
  Schema schema(String channel);

  Plan plan();

  /** The stage that the task is a copy of. */
  Stage stage();

  StateOwner state();

  /** The task's one object with this id, which the first to ask makes, with state of its own. */
  <T> T shared(String id, Class<T> type, Function<StateOwner, T> make);

  ExpressionCompiler compiler();

  Limits limits();

  Trigger trigger();

  /** A scope whose CELL slots are this operator's cells, which the task keeps up to date. */
  Scope newScope(int sourceCount);

  Outlet outlet(String channel);

  /**
   * A timer that fires in this operator's turn of a phase.
   *
   * @param step orders the operator's timers within the turn: 0 for its OUTPUT clause, and 1 plus
   *     the index in FROM for a window
   */
  Timer timer(Phase phase, int step, Timer.Handler handler);

  /**
   * The position of the current delivery. Compared unsigned, ages order rows oldest first across
   * all tasks, and none is a prefix of another. It allocates, so ask only if order depends on it.
   */
  byte[] age();

  /** The time that the clock is known to reach without a further row, at least the trigger's. */
  long horizon();

  /** Whether what the operator publishes can come back to it, as a window's row or a cell. */
  boolean inLoop();
}
