package dev.millrace.engine.task;

import dev.millrace.engine.database.Databases;
import dev.millrace.model.Limits;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.state.CacheBudget;
import dev.millrace.state.store.ByteStore;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** All that one task is built from. */
public record TaskSetup(
    Plan plan,
    int stageIndex,
    int task,
    ByteStore store,
    CacheBudget cache,
    Limits limits,
    Databases databases,
    TaskOutput output,
    Handover handover) {

  /** The same, for reading records whose rows may wait for a plan that uses other columns. */
  public TaskSetup feedingAllColumns() {
    Stage stage = stage();
    Input input = plan.program().inputs().get(stageIndex);
    Stage.Feed all =
        new Stage.Feed(input.name(), IntStream.range(0, input.schema().size()).boxed().toList());
    List<Stage> stages = new ArrayList<>(plan.stages());
    stages.set(
        stageIndex,
        new Stage(
            stage.id(), stage.tasks(), all, stage.operators(), stage.routes(), stage.split()));
    Plan fed = new Plan(plan.program(), stages, plan.partitions(), plan.lineage());
    return new TaskSetup(fed, stageIndex, task, store, cache, limits, databases, output, handover);
  }

  public Stage stage() {
    return plan.stages().get(stageIndex);
  }
}
