package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.AnswerRows;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A query or subquery that has asked for its ranges, and can be run once. */
final class PreparedQuery {
  private final SnapshotQuery query;
  private final Session session;
  private final List<PreparedSelect> selects;

  PreparedQuery(SnapshotQuery query, Session session) {
    this.query = query;
    this.session = session;
    selects = query.selects().stream().map(select -> new PreparedSelect(select, session)).toList();
  }

  List<Row> run() {
    List<Row> rows = new ArrayList<>(selects.get(0).run());
    for (int i = 1; i < selects.size(); i++) {
      rows.addAll(selects.get(i).run());
      if (!query.unionAll().get(i - 1)) {
        rows = new ArrayList<>(select(distinct(), rows));
      }
      session.allowance().hold(rows.size());
    }
    Selection overall = query.overall();
    return overall == null ? rows : select(overall, rows);
  }

  private Selection distinct() {
    List<Expression> columns =
        IntStream.range(0, query.schema().size())
            .<Expression>mapToObj(
                column -> new Expression.Field(0, column, query.schema().column(column).type()))
            .toList();
    return new Selection(columns, true, List.of(), null);
  }

  private List<Row> select(Selection selection, List<Row> rows) {
    Scope scope = new Scope(session.allowance(), 1);
    AnswerRows answer = new AnswerRows(selection, session.compiler(), session.allowance()::hold);
    for (Row row : rows) {
      session.allowance().step();
      scope.setSource(0, row);
      answer.add(scope, Bytes.EMPTY);
    }
    return answer.rows();
  }
}
