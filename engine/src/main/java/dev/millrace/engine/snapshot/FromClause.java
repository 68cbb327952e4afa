package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.Finder;
import dev.millrace.engine.relation.Finders;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.relation.OrderedMatches;
import dev.millrace.engine.relation.TableFilters;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.JoinConditions;
import dev.millrace.model.query.Probes;
import dev.millrace.model.query.Search;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.state.bytes.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * FROM and WHERE of one SELECT. The first table streams by unless order or a right join needs it
 * whole; the others are loaded and indexed.
 */
final class FromClause {
  private final Session session;
  private final JoinConditions join;
  private final List<TableRows> tables = new ArrayList<>();
  private final Map<Integer, LoadedTable> loaded = new HashMap<>();

  FromClause(SnapshotQuery.Select select, Session session) {
    this.session = session;
    join = new JoinConditions(select.links(), select.where(), List.of());
    for (SnapshotQuery.Table table : select.tables()) {
      tables.add(rowsOf(table, TableFilters.of(join, tables.size())));
    }
    if (tables.isEmpty()) {
      tables.add(action -> action.accept(new AgedRow(Bytes.EMPTY, new Row(0))));
    }
  }

  /** A joined row for {@link #forEach} to fill. */
  JoinedRow newRow() {
    return new JoinedRow(
        new Scope(session.allowance(), tables.size()), tables.size(), (source, row) -> {});
  }

  /**
   * Puts each joined row in place, and calls the action with its place. Sorting by place, and
   * keeping equal ones as they came, gives the oldest first.
   *
   * @param inOrder whether they must come that way already
   */
  void forEach(JoinedRow joined, boolean inOrder, Consumer<byte[]> action) {
    List<Search> searches =
        IntStream.range(0, tables.size())
            .filter(table -> Search.canLead(join.links(), table))
            .mapToObj(table -> Search.beginning(join.links(), table))
            .toList();
    Scope scope = joined.scope();
    Finders finders =
        new Finders(
            join,
            Probes.of(join, searches),
            (source, key) -> load(source, scope).cursor(key),
            joined,
            session.compiler());
    for (Search search : searches) {
      Consumer<AgedRow> lead = leader(search, finders.of(search), joined, action);
      if (inOrder || searches.size() > 1) {
        load(search.start(), scope).rows().forEach(lead);
      } else {
        tables.get(0).forEach(lead);
      }
    }
  }

  /** What finds the joined rows that begin with a row. */
  private Consumer<AgedRow> leader(
      Search search, Finder finder, JoinedRow joined, Consumer<byte[]> action) {
    Allowance allowance = session.allowance();
    OrderedMatches matches =
        new OrderedMatches(
            joined,
            new Finder[] {finder},
            held -> {
              allowance.hold(held);
              return true;
            });
    byte[] rank = number(search.start());
    return aged -> {
      allowance.step();
      byte[] place = Bytes.concat(rank, aged.age());
      joined.bind(search.start(), aged.row(), 0);
      matches.forEach(
          () -> {
            action.accept(place);
            return true;
          });
    };
  }

  private LoadedTable load(int table, Scope outer) {
    return loaded.computeIfAbsent(
        table,
        absent -> {
          Scope scope = new Scope(session.allowance(), 1);
          scope.setArea(Expression.Area.CELL, outer.area(Expression.Area.CELL));
          return new LoadedTable(tables.get(table), TableFilters.of(join, table), scope, session);
        });
  }

  private TableRows rowsOf(SnapshotQuery.Table table, List<Expression> filters) {
    SnapshotQuery subquery = table.subquery();
    if (subquery == null) {
      Operator window = session.plan().program().operator(Objects.requireNonNull(table.operator()));
      return new WindowScan((Operator.Publish) window, filters, session);
    }
    PreparedQuery prepared = new PreparedQuery(subquery, session);
    return action -> {
      List<Row> rows = prepared.run();
      for (int i = 0; i < rows.size(); i++) {
        action.accept(new AgedRow(number(i), rows.get(i)));
      }
    };
  }

  private static byte[] number(int value) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
  }
}
