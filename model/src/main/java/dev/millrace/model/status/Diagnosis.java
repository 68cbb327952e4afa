package dev.millrace.model.status;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a project's work stands, on all nodes.
 *
 * @param waiting in sentences, what results are waiting for
 * @param heldBy the input partition that has promised the least
 * @param stateBytes in RocksDB's files and write buffers, standby copies aside
 */
public record Diagnosis(
    List<String> waiting,
    @Nullable Partition heldBy,
    long stateBytes,
    List<Statement> statements,
    List<Stage> stages,
    List<Node> nodes,
    List<AdapterStatus> adapters) {

  /**
   * An input partition.
   *
   * @param promise no row before this time will follow from it
   * @param newest the time of its newest row
   */
  public record Partition(
      String stream,
      String topic,
      int partition,
      @Nullable String promise,
      @Nullable String newest,
      long lag) {}

  /**
   * The statements that write into one stream or window.
   *
   * @param rowsIn published by the streams and windows that they read
   * @param rejected expressions that failed, and limits that were reached
   * @param timers how many of their operators' tasks have a timer set
   */
  public record Statement(
      String into,
      long rowsIn,
      long rowsOut,
      long rejected,
      int timers,
      @Nullable String nextTimer) {}

  /** A stage of the plan. */
  public record Stage(
      String id, int tasks, int plannedTasks, @Nullable String clock, long stateBytes) {}

  /**
   * A node's share.
   *
   * @param state as a project's, or {@code unreachable}
   * @param restoring the tasks whose state it is reading back from Kafka
   */
  public record Node(
      String node,
      String address,
      String state,
      @Nullable String failure,
      int tasks,
      int standbyTasks,
      long stateBytes,
      List<Restore> restoring) {}

  /** A partition of a changelog, and how many of the offsets that were missing have been read. */
  public record Restore(String store, int partition, long done, long total) {}
}
