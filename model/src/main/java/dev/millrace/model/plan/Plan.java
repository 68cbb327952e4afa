package dev.millrace.model.plan;

import java.util.List;
import java.util.NoSuchElementException;

/**
 * A program split into stages: what the catalog stores and a node runs.
 *
 * @param stages every stage after all those that send to it; input {@code i} feeds stage {@code i}
 * @param partitions the partition count of the topics that the project creates
 */
public record Plan(Program program, List<Stage> stages, int partitions, Lineage lineage) {
  public Plan {
    stages = List.copyOf(stages);
  }

  public Plan(Program program, List<Stage> stages, int partitions) {
    this(program, stages, partitions, Lineage.NONE);
  }

  public int revision() {
    return lineage.revision();
  }

  public int indexOf(String stageId) {
    for (int index = 0; index < stages.size(); index++) {
      if (stages.get(index).id().equals(stageId)) {
        return index;
      }
    }
    throw new NoSuchElementException("no stage " + stageId);
  }
}
