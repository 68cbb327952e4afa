package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.esl.Change;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compiles the statements of a body. Each finds all its rows before it changes any. */
final class Changes implements Change.Visitor<Runnable> {
  private static final Row NO_CELLS = new Row(0);

  private final Frame frame;

  Changes(Frame frame) {
    this.frame = frame;
  }

  @Override
  public Runnable insert(Change.Insert insert) {
    RowSource rows = RunningQuery.of(insert.rows(), frame, NO_CELLS);
    int table = insert.table();
    boolean hasText = frame.shapes[table].hasText;
    Predicate<Row> plan =
        row -> {
          LocalRows target = frame.tables[table];
          frame.call.write(hasText ? Call.weight(row) : 1);
          frame.journal.plan(target, target.newId(), null, row);
          return true;
        };
    return () -> {
      rows.forEach(plan);
      frame.affected(frame.journal.apply());
    };
  }

  @Override
  public Runnable give(Change.Return give) {
    RowSource rows = RunningQuery.of(give.rows(), frame, NO_CELLS);
    boolean hasText = give.rows().schema().types().stream().anyMatch(Type::isObject);
    Predicate<Row> add =
        row -> {
          frame.call.write(hasText ? Call.weight(row) : 1);
          return frame.returned.add(row);
        };
    return () -> {
      int before = frame.returned.size();
      rows.forEach(add);
      frame.affected(frame.returned.size() > before);
    };
  }

  @Override
  public Runnable update(Change.Update update) {
    return replace(update.table(), update.where(), frame.compiler.projection(update.row()));
  }

  @Override
  public Runnable delete(Change.Delete delete) {
    return replace(delete.table(), delete.where(), null);
  }

  /** With no new version, the rows are deleted. */
  private Runnable replace(int table, @Nullable Expression where, @Nullable Projection version) {
    Scope scope = frame.newScope(1, NO_CELLS);
    TableCursor cursor =
        new TableCursor(frame, table, List.of(), Expressions.conjuncts(where), scope);
    Condition condition = where == null ? null : frame.compiler.condition(where);
    boolean hasText = frame.shapes[table].hasText;
    return () -> {
      cursor.open();
      while (cursor.next()) {
        Row old = cursor.row();
        scope.setSource(0, old);
        if (condition == null || condition.holds(scope)) {
          Row row = version == null ? null : version.apply(scope);
          frame.call.write(hasText ? Call.weight(row == null ? old : row) : 1);
          frame.journal.plan(frame.tables[table], cursor.id(), old, row);
        }
      }
      frame.affected(frame.journal.apply());
    };
  }

  @Override
  public Runnable run(Change.Run run) {
    RowSource rows = RunningQuery.of(run.query(), frame, NO_CELLS);
    return () -> frame.affected(!rows.forEach(row -> false));
  }

  @Override
  public Runnable readOldest() {
    return () -> frame.tables[SqlRoutine.INWINDOW].copyOldest(frame.locals);
  }
}
