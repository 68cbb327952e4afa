package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.query.Cell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all operators have in common: windows, cells, and a part in each phase of an instant. */
abstract class Statement {
  final NaiveRun run;
  final Evaluator evaluator;
  final List<NaiveWindow> windows;
  private final List<Port> ports;
  private final Row cells;

  Statement(Operator operator, NaiveRun run) {
    this.run = run;
    evaluator = run.evaluator();
    ports = operator.ports();
    windows =
        operator.sources().stream().map(each -> new NaiveWindow(each.window(), evaluator)).toList();
    cells = evaluator.row(operator.cells().stream().map(Cell::initial).toList(), evaluator.scope());
  }

  /** Answers a step of one of the sources. */
  abstract void onStep(int source, Step step, boolean triggers);

  void close(long instant) {}

  void startUp() {}

  void release() {}

  void fireOutput(long instant) {}

  long nextInstant(long clock) {
    return windows.stream().mapToLong(NaiveWindow::nextDue).min().orElse(Long.MAX_VALUE);
  }

  final void accept(int index, Row row) {
    Port port = ports.get(index);
    switch (port.role()) {
      case ROWS -> onStep(port.source(), windows.get(port.source()).insert(row), port.triggers());
      case EDIT ->
          onStep(
              port.source(), windows.get(port.source()).edit(port.index(), row), port.triggers());
      case CELL -> cells.copy(port.index(), row, 0);
      case START -> throw new IllegalStateException("the run itself says when the clock starts");
    }
  }

  final void dropUntriggered(long instant) {
    drop(instant, false);
  }

  final void takeTurn(long instant) {
    fireOutput(instant);
    drop(instant, true);
  }

  final Scope scope(@Nullable Row... sources) {
    Scope scope = evaluator.scope(sources);
    scope.setArea(Expression.Area.CELL, cells);
    return scope;
  }

  private void drop(long instant, boolean triggering) {
    for (Port port : ports) {
      if (port.role() == Port.Role.ROWS
          && port.triggers() == triggering
          && windows.get(port.source()).nextDue() <= instant) {
        onStep(port.source(), windows.get(port.source()).expire(instant), triggering);
      }
    }
  }
}
