package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.RowCursor;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.state.bytes.ByteWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of a table that pass its filters, on the heap, oldest first, with hash indexes. */
final class LoadedTable {
  private final Session session;
  private final Scope scope;
  private final List<AgedRow> rows = new ArrayList<>();
  private final Map<List<Expression>, Map<ByteBuffer, List<Integer>>> indexes = new HashMap<>();

  /** The scope has one source, and the query's cells. */
  LoadedTable(TableRows table, List<Expression> filters, Scope scope, Session session) {
    this.session = session;
    this.scope = scope;
    Condition filter = session.compiler().condition(Expressions.allOf(filters));
    table.forEach(
        aged -> {
          scope.setSource(0, aged.row());
          if (filter.holds(scope)) {
            rows.add(aged);
            session.allowance().hold(rows.size());
          }
        });
    rows.sort(AgedRow.OLDEST_FIRST);
  }

  List<AgedRow> rows() {
    return rows;
  }

  RowCursor cursor(List<Expression> key) {
    return new Cursor(indexes.computeIfAbsent(key, this::index));
  }

  private Map<ByteBuffer, List<Integer>> index(List<Expression> key) {
    KeyMaker maker = session.compiler().key(key);
    Map<ByteBuffer, List<Integer>> index = new HashMap<>();
    ByteWriter bytes = new ByteWriter();
    for (int number = 0; number < rows.size(); number++) {
      session.allowance().step();
      scope.setSource(0, rows.get(number).row());
      bytes.clear();
      if (maker.write(scope, bytes)) {
        index
            .computeIfAbsent(ByteBuffer.wrap(bytes.toBytes()), absent -> new ArrayList<>(1))
            .add(number);
      }
    }
    return index;
  }

  private final class Cursor implements RowCursor {
    private final Map<ByteBuffer, List<Integer>> index;
    private List<Integer> numbers = List.of();
    private int at;

    Cursor(Map<ByteBuffer, List<Integer>> index) {
      this.index = index;
    }

    @Override
    public void seek(ByteWriter key) {
      numbers = index.getOrDefault(ByteBuffer.wrap(key.array(), 0, key.size()), List.of());
      at = -1;
    }

    @Override
    public boolean next() {
      session.allowance().step();
      return ++at < numbers.size();
    }

    @Override
    public Row row() {
      return rows.get(numbers.get(at)).row();
    }

    @Override
    public long id() {
      return numbers.get(at);
    }
  }
}
