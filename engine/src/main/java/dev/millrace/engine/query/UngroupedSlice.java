package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Slicing;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Tumbling slices with no grouping: when one closes, each of its rows is a result. */
final class UngroupedSlice implements RunningOperator {
  private final OperatorContext context;
  private final LooseValues values;
  private final Publisher publisher;
  private final Single<PagedDeque> rows;

  /** Holds the rows instead, if LIMIT can tell on arrival which of them it will drop. */
  private final @Nullable BestRows best;

  private final SliceIntake intake;
  private final TumblingIntake tumbling;
  private final ByteWriter record = new ByteWriter();

  /** Stands for a group key, so that RANDOM() depends on the row and not on its task's others. */
  private final Row identity = new Row(1);

  UngroupedSlice(Operator.Slice plan, Slicing.ByTime slices, OperatorContext context) {
    this.context = context;
    values = new LooseValues(plan, plan.grouping(), context);
    publisher = Publisher.of(plan.results(), context, Phase.CLOSE);
    rows = context.state().deque("r");
    best = plan.keepsOnlyBestRows() ? new BestRows(plan.results().selection(), context) : null;
    intake = new SliceIntake(plan, context);
    intake.result.setArea(Expression.Area.KEY, identity);
    tumbling = new TumblingIntake(plan, slices, intake, end -> {}, this::publishPiece, context);
  }

  @Override
  public void accept(int port, Row row) {
    if (!tumbling.take(row) || (best != null && !best.makeRoom(intake.arriving))) {
      return;
    }
    byte[] age = context.age();
    record.clear();
    record.writeBytes(age);
    values.write(intake.arriving, record);
    if (best == null) {
      rows.edit().addLast(record);
    } else {
      best.add(age, record.toBytes());
    }
  }

  private boolean publishPiece() {
    if (best != null) {
      return best.drain(this::publish);
    }
    PagedDeque waiting = rows.edit();
    for (int count = 0; count < RunningWindow.PIECE && !waiting.isEmpty(); count++) {
      publish(waiting.first());
      waiting.removeFirst();
    }
    return waiting.isEmpty();
  }

  private void publish(ByteReader stored) {
    byte[] age = stored.readBytes();
    identity.setObject(0, age);
    values.read(stored, intake.result);
    publisher.publishDue(intake.result, age);
    publisher.endGroup(intake.result);
  }
}
