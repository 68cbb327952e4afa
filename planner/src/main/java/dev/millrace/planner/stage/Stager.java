package dev.millrace.planner.stage;

import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;

/** Makes the plan of a program. */
@SuppressWarnings("DoNotCallSuggester")
public final class Stager {
  private Stager() {}

  public static Plan plan(Program program, Layout layout) {
    throw new UnsupportedOperationException();
  }
}
