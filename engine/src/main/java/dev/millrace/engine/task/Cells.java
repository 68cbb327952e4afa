package dev.millrace.engine.task;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.order.TaskRecords;
import dev.millrace.engine.order.TaskRecords.Kind;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Cell;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;

/** The values of the variables and scalar subqueries that one operator reads. */
final class Cells {
  private final String operator;
  private final TaskRecords records;
  private final RowCodec codec;
  private Row values;
  private boolean changed;

  Cells(Operator operator, TaskRecords records, ExpressionCompiler compiler, Scope scope) {
    this.operator = operator.id();
    this.records = records;
    List<Expression> initial = operator.cells().stream().map(Cell::initial).toList();
    codec = new RowCodec(Expressions.types(initial));
    values = new Row(initial.size());
    if (initial.isEmpty()) {
      return;
    }
    changed = true;
    records.read(
        Kind.CELLS,
        this.operator,
        in -> {
          values = codec.read(in);
          changed = false;
        });
    if (changed) {
      compiler.projection(initial).fill(scope, values, 0);
    }
  }

  /** One row for the life of the task, changed in place. */
  Row values() {
    return values;
  }

  void set(int cell, Row row) {
    values.copy(cell, row, 0);
    changed = true;
  }

  void save() {
    if (changed) {
      changed = false;
      records.write(Kind.CELLS, operator, out -> codec.write(values, out));
    }
  }
}
