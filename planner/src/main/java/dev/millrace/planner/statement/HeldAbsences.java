package dev.millrace.planner.statement;

import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.wire.Part;
import java.util.List;

/** Warns of a pattern that waits for a clock which stops when the input does. */
final class HeldAbsences {
  private HeldAbsences() {}

  static void warn(List<Input> inputs, List<Part> parts, Problems problems) {
    if (inputs.stream()
        .map(Input::timing)
        .noneMatch(timing -> timing.stamp() != Input.Stamp.NONE && !timing.clockRuns())) {
      return;
    }
    for (Part part : parts) {
      if (part.operator() instanceof Operator.Match match && match.rule().endsInAbsence()) {
        problems.warn(
            "absence-under-hold",
            part.span(),
            "this pattern ends in a negation, and under QUIET CLOCK = HOLD it will not fire if all input stops",
            "set QUIET CLOCK = RUN on the input streams, or send heartbeats");
      }
    }
  }
}
