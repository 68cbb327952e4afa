package dev.millrace.planner.explain;

import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.RoutineUse;
import dev.millrace.model.plan.Joins;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Frame;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Slicing;
import dev.millrace.model.window.Window;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what the aggregates in SQL of one operator store, and which are re-run for each result. */
record RoutineSurvey(Set<String> state, List<String> warnings) {
  void describe(Operator operator) {
    if (operator instanceof Operator.Over over) {
      over.calls().forEach(call -> framed(call.aggregate(), call.frame()));
    } else if (operator instanceof Operator.Aggregate aggregate) {
      grouped(aggregate.grouping(), losesSomeRows(aggregate));
    } else if (operator instanceof Operator.Slice slice) {
      grouped(
          slice.grouping(),
          (slice.slicing() instanceof Slicing.ByTime time && !time.tumbles())
              || (slice.slicing() instanceof Slicing.ByRows rows && rows.slide() < rows.size()));
    } else if (operator instanceof Operator.Join join && Joins.isFollowedWhole(join)) {
      grouped(join.grouping(), true);
    }
  }

  /** Whether rows can leave a group and others stay. */
  private static boolean losesSomeRows(Operator.Aggregate aggregate) {
    Window window = aggregate.source().window();
    if (window == null || WindowBounds.neverRemoves(window)) {
      return false;
    }
    boolean jumps =
        window.capacity() == null
            ? window.lifetime() instanceof Lifetime.Jumping
            : window.lifetime() == null
                && window.capacity() instanceof Capacity.Rows rows
                && rows.jumping()
                && Set.copyOf(window.per()).equals(Set.copyOf(aggregate.grouping().keys()));
    return !jumps || !window.edits().isEmpty() || !aggregate.lookups().isEmpty();
  }

  private void grouped(@Nullable Grouping grouping, boolean afresh) {
    for (AggregateCall call : grouping == null ? List.<AggregateCall>of() : grouping.aggregates()) {
      RoutineUse use = call.routine();
      if (use != null && afresh) {
        rerun(use, "a WINDOW AGGREGATE, called with OVER and ROWS or RANGE, would avoid that");
      } else if (use != null) {
        state.add("the tables of " + use.name() + ", with each group's aggregates");
      }
    }
  }

  private void framed(AggregateCall call, Frame frame) {
    RoutineUse use = call.routine();
    if (use == null) {
      return;
    }
    if (use.incremental() || frame.reach() == Frame.Reach.UNLIMITED) {
      state.add("the tables of " + use.name() + " for each partition, for ever");
    } else {
      rerun(use, "a WINDOW AGGREGATE of the same name would avoid that");
    }
  }

  private void rerun(RoutineUse use, String remedy) {
    if (state.add("the arguments of " + use.name() + " for each row, over which it is re-run")) {
      warnings.add(
          "has " + use.name() + " re-run over its whole window for each result; " + remedy);
    }
  }
}
