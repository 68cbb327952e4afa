package dev.millrace.engine.query;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.RowCodec;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * Holds an operator's variables and subqueries still for a timer's turn. All results of a turn are
 * computed, by the language, before the first is published and can change a variable; holding the
 * values gives the same results without holding the results.
 */
final class TurnCells {
  private final Scope scope;
  private final boolean needed;

  /** The values at the start of the turn under way; between turns, a row with no columns. */
  private final Single<Row> held;

  TurnCells(Operator plan, Scope scope, OperatorContext context) {
    this.scope = scope;
    needed = context.inLoop() && !plan.cells().isEmpty();
    RowCodec codec =
        new RowCodec(plan.cells().stream().map(each -> each.initial().type()).toList());
    held = context.state().single("c", Codecs.row(codec), () -> new Row(0));
  }

  /** Runs a piece of a turn, which says whether it was the last, and passes that on. */
  boolean during(BooleanSupplier piece) {
    if (!needed) {
      return piece.getAsBoolean();
    }
    Row live = Objects.requireNonNull(scope.area(Area.CELL));
    if (held.get().width() == 0) {
      held.set(live.copy());
    }
    scope.setArea(Area.CELL, held.get());
    boolean last = piece.getAsBoolean();
    scope.setArea(Area.CELL, live);
    if (last) {
      held.clear();
    }
    return last;
  }
}
