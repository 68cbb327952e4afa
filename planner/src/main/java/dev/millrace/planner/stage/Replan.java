package dev.millrace.planner.stage;

import dev.millrace.model.plan.Lineage;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.join.IndexJoins;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The plan of a changed program, made against the plan that runs so that its state stays put. */
public record Replan(Plan plan, List<StateChange> changes) {
  /** {@code inputPartitions} is as in a {@link Layout}. Keyed stages keep their number of tasks. */
  public static Replan of(Program program, Map<String, Integer> inputPartitions, Plan running) {
    Layout layout = new Layout(running.partitions(), inputPartitions);
    Predecessor previous = new Predecessor(running, program, layout);
    Program indexed = IndexJoins.apply(program);
    Flow flow =
        new Flow(
            Routes.withOperators(
                indexed, indexed.operators().stream().map(previous::asStored).toList()));
    Plan shared = Stager.plan(flow, layout, previous, false);
    Plan apart = Stager.plan(flow, layout, previous, true);
    Plan plan = kept(previous, apart).size() > kept(previous, shared).size() ? apart : shared;
    Set<String> kept = kept(previous, plan);
    return new Replan(
        AlignTwins.apply(plan, flow, kept), StateChanges.between(running, plan, previous, kept));
  }

  /** The changes that discard state. */
  public List<StateChange> losses() {
    return changes.stream().filter(change -> change.kind() == StateChange.Kind.LOST).toList();
  }

  private static Set<String> kept(Predecessor previous, Plan after) {
    return after.lineage().homes().stream()
        .filter(home -> home.stage().equals(previous.stageOf(home.operator())))
        .map(Lineage.Home::operator)
        .collect(Collectors.toSet());
  }
}
