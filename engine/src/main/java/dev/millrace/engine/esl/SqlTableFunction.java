package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Routines;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Row;
import dev.millrace.state.CacheBudget;
import dev.millrace.state.StateSpace;
import dev.millrace.state.store.MemoryStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A table function. Each call has fresh tables, on the heap. */
final class SqlTableFunction implements Routines.TableFunction {
  private final Body body;
  private final Trigger trigger;
  private final StateSpace heap =
      new StateSpace(new MemoryStore(), new CacheBudget(Long.MAX_VALUE / 4));
  private final LocalRows[] tables;

  SqlTableFunction(Body body, Trigger trigger) {
    this.body = body;
    this.trigger = trigger;
    tables = new LocalRows[body.shapes.length];
    Arrays.setAll(tables, table -> new KeyedRows(body.shapes[table], heap.owner("heap")));
  }

  @Override
  public List<Row> call(Row arguments) {
    List<Row> rows = new ArrayList<>();
    body.run(Body.Block.INITIALIZE, tables, arguments, rows, trigger);
    for (LocalRows table : tables) {
      table.clear();
    }
    heap.trim();
    return rows;
  }
}
