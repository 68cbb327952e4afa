package dev.millrace.engine.task;

import dev.millrace.engine.database.Databases;
import dev.millrace.model.Limits;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.state.CacheBudget;
import dev.millrace.state.store.ByteStore;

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
  /** For a project's first plan. */
  public TaskSetup(
      Plan plan,
      int stageIndex,
      int task,
      ByteStore store,
      CacheBudget cache,
      Limits limits,
      Databases databases,
      TaskOutput output) {
    this(plan, stageIndex, task, store, cache, limits, databases, output, Handover.NONE);
  }

  public Stage stage() {
    return plan.stages().get(stageIndex);
  }
}
