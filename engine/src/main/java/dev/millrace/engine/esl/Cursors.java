package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Routines;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.DatabaseAnswers;
import dev.millrace.engine.relation.Indexes;
import dev.millrace.engine.relation.RowCursor;
import dev.millrace.engine.relation.TableFilters;
import dev.millrace.model.Row;
import dev.millrace.model.esl.LocalQuery;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.JoinConditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the joins of one SELECT find the rows of each entry of its FROM. */
final class Cursors implements Indexes {
  private final List<LocalQuery.From> from;
  private final JoinConditions join;
  private final Frame frame;
  private final Scope scope;
  private final Row cells;
  private final List<KeyedCursor> keyed = new ArrayList<>();

  /** The rows of the subqueries that have run since the last {@link #endRun}, by source. */
  private final Map<Integer, List<Row>> derived = new HashMap<>();

  /** The scope is that of the joined row. */
  Cursors(List<LocalQuery.From> from, JoinConditions join, Frame frame, Scope scope, Row cells) {
    this.from = from;
    this.join = join;
    this.frame = frame;
    this.scope = scope;
    this.cells = cells;
  }

  /** Lets go of what was kept for one run of the SELECT. */
  void endRun() {
    derived.clear();
    for (int i = 0; i < keyed.size(); i++) {
      keyed.get(i).endRun();
    }
  }

  @Override
  public RowCursor cursor(int source, List<Expression> key) {
    LocalQuery.From entry = from.get(source);
    RowCursor rows = entry.accept(new Opener(source, key));
    if (key.isEmpty()) {
      return rows;
    }
    boolean scans =
        rows instanceof TableCursor table ? !table.isKeyed() : entry.arguments().isEmpty();
    KeyedCursor cursor = new KeyedCursor(rows, key, scans, frame);
    keyed.add(cursor);
    return cursor;
  }

  /** Makes the cursor of one source. It need not heed the key. */
  private final class Opener implements LocalQuery.Visitor<RowCursor> {
    private final int source;
    private final List<Expression> key;

    Opener(int source, List<Expression> key) {
      this.source = source;
      this.key = key;
    }

    @Override
    public RowCursor stored(LocalQuery.Stored stored) {
      return new TableCursor(frame, stored.table(), key, TableFilters.of(join, source), scope);
    }

    @Override
    public RowCursor derived(LocalQuery.Derived subquery) {
      RowSource query = RunningQuery.of(subquery.query(), frame, cells);
      return new ListCursor(
          frame, () -> derived.computeIfAbsent(source, absent -> query.all(frame.call)));
    }

    @Override
    public RowCursor called(LocalQuery.Called called) {
      Routines.TableFunction function =
          frame.compiler.routines().tableFunction(called.function(), frame.call);
      Projection arguments = frame.compiler.projection(called.arguments());
      return new ListCursor(frame, () -> function.call(arguments.apply(scope)));
    }

    @Override
    public RowCursor fetched(LocalQuery.Fetched fetched) {
      DatabaseAnswers answers = new DatabaseAnswers(fetched.query(), frame.compiler);
      return new ListCursor(frame, () -> answers.ask(scope));
    }
  }
}
