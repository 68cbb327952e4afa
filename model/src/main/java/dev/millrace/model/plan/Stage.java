package dev.millrace.model.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Operators fused into one processor, run as {@code tasks} copies. A stage reads either one input
 * topic, a task for each partition, or its own exchange.
 *
 * <p>A row published in a stage goes to each reader of its channel: over the stage's route that
 * lists the reader, or else by a method call to that operator in the same task.
 *
 * @param id made from its input or its key and depth; fit for a topic name
 * @param operators ids; one that has no state may be in several stages
 * @param split in words, the key that it is split by or why it is one task
 */
public record Stage(
    String id,
    int tasks,
    @Nullable Feed feed,
    List<String> operators,
    List<Route> routes,
    String split) {
  public Stage {
    operators = List.copyOf(operators);
    routes = List.copyOf(routes);
    if (tasks < 1) {
      throw new IllegalArgumentException("stage " + id + " has no task");
    }
  }

  /**
   * The input that a stage reads.
   *
   * @param columns those that something uses; the others are checked but left NULL
   */
  public record Feed(String input, List<Integer> columns) {}
}
