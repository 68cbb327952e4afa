package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;

/** Tumbling slices with no grouping: when one closes, each of its rows is a result. */
final class RowSlice implements RunningOperator {
  private final OperatorContext context;
  private final LooseValues values;
  private final Publisher publisher;
  private final Single<PagedDeque> rows;
  private final SliceIntake intake;
  private final ByteWriter record = new ByteWriter();

  /** Stands for a group key, so that RANDOM() depends on the row and not on its task's others. */
  private final Row identity = new Row(1);

  RowSlice(Operator.Slice plan, OperatorContext context) {
    this.context = context;
    values = new LooseValues(plan, null, context);
    publisher = Publisher.of(plan.results(), context, Phase.CLOSE);
    rows = context.state().deque("r");
    intake = new SliceIntake(plan, end -> {}, this::publishPiece, context);
    intake.result.setArea(Expression.Area.KEY, identity);
  }

  @Override
  public void accept(int port, Row row) {
    if (intake.take(row)) {
      record.clear();
      record.writeBytes(context.age());
      values.write(intake.arriving, record);
      rows.edit().addLast(record);
    }
  }

  private boolean publishPiece() {
    PagedDeque waiting = rows.edit();
    for (int count = 0; count < RunningWindow.PIECE && !waiting.isEmpty(); count++) {
      ByteReader oldest = waiting.first();
      byte[] age = oldest.readBytes();
      identity.setObject(0, age);
      values.read(oldest, intake.result);
      waiting.removeFirst();
      publisher.publishDue(intake.result, age);
      publisher.endGroup(intake.result);
    }
    return waiting.isEmpty();
  }
}
