package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.AnswerRows;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.esl.LocalQuery;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Selection;
import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Compiles a query of a body: its SELECTs, their UNION, and the order of the whole. */
final class RunningQuery {
  private RunningQuery() {}

  /** The cells hold what it reads of the queries around it, by the time that it runs. */
  static RowSource of(LocalQuery query, Frame frame, Row cells) {
    List<RowSource> operands = new ArrayList<>();
    for (int i = 0; i < query.selects().size(); i++) {
      operands.add(new RunningSelect(query.selects().get(i), frame, cells));
      if (i > 0 && i - 1 == query.unionAll().lastIndexOf(false)) {
        RowSource distinct = arranged(inTurn(operands), distinct(query.schema()), frame, cells);
        operands = new ArrayList<>(List.of(distinct));
      }
    }
    Selection overall = query.overall();
    return overall == null ? inTurn(operands) : arranged(inTurn(operands), overall, frame, cells);
  }

  private static RowSource inTurn(List<RowSource> operands) {
    RowSource[] all = operands.toArray(RowSource[]::new);
    if (all.length == 1) {
      return all[0];
    }
    return taker -> {
      for (RowSource operand : all) {
        if (!operand.forEach(taker)) {
          return false;
        }
      }
      return true;
    };
  }

  private static Selection distinct(Schema schema) {
    List<Expression> columns =
        IntStream.range(0, schema.size())
            .<Expression>mapToObj(
                column -> new Expression.Field(0, column, schema.column(column).type()))
            .toList();
    return new Selection(columns, true, List.of(), null);
  }

  private static RowSource arranged(RowSource rows, Selection selection, Frame frame, Row cells) {
    Scope scope = frame.newScope(1, cells);
    AnswerRows answer = new AnswerRows(selection, frame.compiler, frame.call::hold);
    return taker -> {
      rows.forEach(
          row -> {
            scope.setSource(0, row);
            answer.add(scope, Bytes.EMPTY);
            return true;
          });
      return answer.rows().stream().allMatch(taker);
    };
  }
}
