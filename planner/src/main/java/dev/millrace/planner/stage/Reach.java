package dev.millrace.planner.stage;

import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The stages that a delivery to a reader, or anything that follows from it, can enter. */
final class Reach {
  private final Flow flow;
  private final Map<String, Integer> stageIndexes = new HashMap<>();

  /** An operator with no state has none: it is in the stage that the row is in already. */
  private final Map<String, Integer> homes = new HashMap<>();

  private final Map<String, BitSet> afterOperator = new HashMap<>();
  private final Map<String, BitSet> afterChannel = new HashMap<>();

  Reach(Plan plan, Flow flow) {
    this.flow = flow;
    plan.stages().forEach(stage -> stageIndexes.put(stage.id(), stageIndexes.size()));
    for (var stage : plan.stages()) {
      for (String id : stage.operators()) {
        if (!Unit.isStateless(flow.operator(id))) {
          homes.put(id, indexOf(stage.id()));
        }
      }
    }
    for (int index = flow.groups().size() - 1; index >= 0; index--) {
      List<Operator> group = flow.groups().get(index);
      boolean loop = flow.isLoop(group);
      BitSet after = new BitSet();
      group.forEach(member -> afterOperator.put(member.id(), after));
      for (Operator member : group) {
        for (String channel : member.destinations()) {
          after.or(
              loop ? ofReaders(channel) : afterChannel.computeIfAbsent(channel, this::ofReaders));
        }
      }
    }
  }

  int indexOf(String stage) {
    return Objects.requireNonNull(stageIndexes.get(stage), stage);
  }

  /** By the indexes of the stages. */
  BitSet of(Reader reader) {
    BitSet stages = new BitSet();
    Integer home = homes.get(reader.operator());
    if (home != null) {
      stages.set(home);
    }
    if (flow.port(reader).triggers()) {
      stages.or(Objects.requireNonNull(afterOperator.get(reader.operator())));
    }
    return stages;
  }

  private BitSet ofReaders(String channel) {
    BitSet stages = new BitSet();
    flow.readers(channel).forEach(reader -> stages.or(of(reader)));
    return stages;
  }
}
