package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;

/** Tumbling slices with aggregates or GROUP BY. It stores groups, and no row. */
final class GroupedSlice implements RunningOperator {
  private final Groups groups;
  private final PeriodGroups open;
  private final SliceIntake intake;

  GroupedSlice(Operator.Slice plan, Grouping grouping, OperatorContext context) {
    groups = new Groups(plan, grouping, Removal.NEVER, Phase.CLOSE, context);
    open = new PeriodGroups(groups);
    intake = new SliceIntake(plan, open::moveTo, this::publishPiece, context);
  }

  @Override
  public void accept(int port, Row row) {
    if (intake.take(row)) {
      Group group = open.edit(intake.arriving);
      groups.accumulate(group, intake.arriving);
      if (groups.loose.isUsed()) {
        group.newest = groups.loose.toBytes(intake.arriving);
      }
    }
  }

  private boolean publishPiece() {
    return open.drain(group -> groups.publishDue(group, intake.result, true));
  }
}
