package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.window.Slicing;

/** Tumbling slices with aggregates or GROUP BY. It stores groups, and no row. */
final class GroupedSlice implements RunningOperator {
  private final Groups groups;
  private final OpenPane open;
  private final SliceIntake intake;
  private final TumblingIntake tumbling;

  GroupedSlice(
      Operator.Slice plan, Slicing.ByTime slices, Grouping grouping, OperatorContext context) {
    groups = new Groups(plan, grouping, Removal.NEVER, Phase.CLOSE, context);
    open = new OpenPane(plan, groups, context);
    intake = new SliceIntake(plan, context);
    tumbling = new TumblingIntake(plan, slices, intake, open::moveTo, this::publishPiece, context);
  }

  @Override
  public void accept(int port, Row row) {
    if (tumbling.take(row)) {
      open.add(row, intake.arriving);
    }
  }

  private boolean publishPiece() {
    return open.drain(group -> groups.publishDue(group, intake.result, true));
  }
}
