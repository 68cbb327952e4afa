package dev.millrace.planner.stage;

import dev.millrace.model.plan.Input;
import java.util.Map;

/**
 * How far a program is split.
 *
 * @param partitions the tasks of a keyed stage, and the partitions of the topics that are created
 * @param inputPartitions the partition count of inputs, by name, where it differs from that
 */
public record Layout(int partitions, Map<String, Integer> inputPartitions) {
  public Layout {
    inputPartitions = Map.copyOf(inputPartitions);
  }

  public static Layout of(int partitions) {
    return new Layout(partitions, Map.of());
  }

  int tasksOf(Input input) {
    return inputPartitions.getOrDefault(input.name(), partitions);
  }
}
