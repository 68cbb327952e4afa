package dev.millrace.planner.stage;

import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rebuilds the parts of a plan that the passes after placement change. */
final class Routes {
  private Routes() {}

  static Plan withStages(Plan plan, UnaryOperator<Stage> rule) {
    return new Plan(
        plan.program(),
        plan.stages().stream().map(rule).toList(),
        plan.partitions(),
        plan.lineage());
  }

  static Stage with(Stage stage, Stage.@Nullable Feed feed, List<Route> routes) {
    return new Stage(stage.id(), stage.tasks(), feed, stage.operators(), routes, stage.split());
  }

  static Plan map(Plan plan, UnaryOperator<Route> rule) {
    return withStages(
        plan, stage -> with(stage, stage.feed(), stage.routes().stream().map(rule).toList()));
  }

  static Program withOperators(Program program, List<Operator> operators) {
    return new Program(
        program.project(),
        program.inputs(),
        program.channels(),
        operators,
        program.functions(),
        program.closeOrder(),
        program.timerOrder(),
        program.errorTopic(),
        program.adapters(),
        program.routines());
  }
}
