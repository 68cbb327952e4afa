package dev.millrace.model.plan;

import java.util.List;

/**
 * A program split into stages: what the catalog stores and a node runs.
 *
 * @param stages every stage after all those that send to it; input {@code i} feeds stage {@code i}
 * @param partitions the partition count of the topics that the project creates
 */
public record Plan(Program program, List<Stage> stages, int partitions) {
  public Plan {
    stages = List.copyOf(stages);
  }
}
