package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.window.Slicing;

/** Chooses the running form of a slice from its plan. */
public record SliceOperators(Operator.Slice plan, OperatorContext context)
    implements Slicing.Visitor<RunningOperator> {
  public static RunningOperator create(Operator.Slice plan, OperatorContext context) {
    return plan.slicing().accept(new SliceOperators(plan, context));
  }

  @Override
  public RunningOperator byTime(Slicing.ByTime slices) {
    Grouping grouping = plan.grouping();
    if (grouping == null) {
      return slices.tumbles() && plan.links().isEmpty()
          ? new UngroupedSlice(plan, slices, context)
          : new JoinedSlice(plan, slices, context);
    }
    if (plan.role() == Operator.Slice.Role.PARTIAL) {
      return new PartialSlice(plan, slices, grouping, context);
    }
    if (slices.tumbles()) {
      return new GroupedSlice(plan, slices, grouping, context);
    }
    return grouping.mergesPanes()
        ? new PanedSlice(plan, slices, grouping, context)
        : new QueuedSlice(plan, slices, grouping, context);
  }

  @Override
  public RunningOperator bySession(Slicing.BySession sessions) {
    return new SessionSlice(plan, sessions.gap(), context);
  }

  @Override
  public RunningOperator byRows(Slicing.ByRows slices) {
    return new CountedSlice(plan, slices, context);
  }
}
