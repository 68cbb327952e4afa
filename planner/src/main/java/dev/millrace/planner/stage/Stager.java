package dev.millrace.planner.stage;

import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.join.IndexJoins;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Makes the plan of a program. No pass depends on the layout for what the operators and channels
 * are, so the position of a row, and with it RANDOM(), is the same at any parallelism.
 */
public final class Stager {
  private static final List<BiFunction<Plan, Flow, Plan>> PASSES =
      List.of(MergeRoutes::apply, PushFilters::apply, PruneColumns::apply);

  private Stager() {}

  public static Plan plan(Program program, Layout layout) {
    return plan(new Flow(IndexJoins.apply(program)), layout, new Predecessor(), false);
  }

  static Plan plan(Flow flow, Layout layout, Predecessor previous, boolean apart) {
    Plan plan = CheckPlan.apply(PlaceOperators.apply(flow, layout, previous, apart), flow);
    for (BiFunction<Plan, Flow, Plan> pass : PASSES) {
      plan = CheckPlan.apply(pass.apply(plan, flow), flow);
    }
    return plan;
  }
}
