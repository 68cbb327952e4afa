package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.AnswerRows;
import dev.millrace.engine.relation.Groups;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.state.bytes.Bytes;
import java.util.List;
import java.util.stream.Stream;

/** One SELECT that has asked for its ranges, and can be run once. */
final class PreparedSelect {
  private final SnapshotQuery.Select select;
  private final Session session;
  private final FromClause from;
  private final List<PreparedQuery> scalars;

  PreparedSelect(SnapshotQuery.Select select, Session session) {
    this.select = select;
    this.session = session;
    from = new FromClause(select, session);
    scalars = select.scalars().stream().map(query -> new PreparedQuery(query, session)).toList();
  }

  List<Row> run() {
    JoinedRow joined = from.newRow();
    Scope scope = joined.scope();
    scope.setArea(Expression.Area.CELL, scalarValues());
    AnswerRows answer =
        new AnswerRows(select.selection(), session.compiler(), session.allowance()::hold);
    Grouping grouping = select.grouping();
    if (grouping == null) {
      from.forEach(joined, false, place -> answer.add(scope, place));
    } else {
      group(grouping, joined, answer);
    }
    return answer.rows();
  }

  private void group(Grouping grouping, JoinedRow joined, AnswerRows answer) {
    Groups groups = new Groups(grouping, joined, session.compiler());
    if (grouping.keys().isEmpty()) {
      groups.addEmptyGroup();
    }
    from.forEach(
        joined,
        groups.dependsOnOrder() || readsLastRow(grouping),
        place -> {
          groups.add();
          session.allowance().hold(groups.size());
        });
    groups.drain(
        satisfiesHaving -> {
          session.allowance().step();
          if (satisfiesHaving) {
            answer.add(joined.scope(), Bytes.EMPTY);
          }
        });
  }

  /** Whether a column outside GROUP BY and the aggregates is read, from a group's newest row. */
  private boolean readsLastRow(Grouping grouping) {
    return Stream.concat(select.selection().expressions(), Stream.ofNullable(grouping.having()))
        .anyMatch(expression -> !Expressions.sources(expression).isEmpty());
  }

  private Row scalarValues() {
    Row values = new Row(scalars.size());
    for (int i = 0; i < scalars.size(); i++) {
      List<Row> rows = scalars.get(i).run();
      if (rows.size() > 1) {
        throw new SnapshotException(
            "a subquery that is used as a value gave %d rows; make it give one, with an aggregate or LIMIT 1"
                .formatted(rows.size()),
            false);
      }
      if (!rows.isEmpty()) {
        values.copy(i, rows.get(0), 0);
      }
    }
    return values;
  }
}
