package dev.millrace.runtime.report;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a project's tasks on this node stand. Every count is of committed work since deployment.
 *
 * @param failure why it stopped, if it did
 * @param clock how far all its tasks have got; null until the clock has started
 * @param rejected by reason: {@code unreadable}, {@code late}, {@code ahead}, {@code expression}
 *     and {@code limit}, each present even if zero
 * @param tasks how many run on this node, of {@code plannedTasks}
 * @param taskStarts how often a task was started here; more than {@code tasks} after a recovery
 * @param share what the cluster's status is added up from
 */
public record ProjectStatus(
    State state,
    @Nullable String failure,
    @Nullable Instant clock,
    List<InputStatus> inputs,
    List<OutputStatus> outputs,
    Map<String, Long> rejected,
    int tasks,
    int plannedTasks,
    int taskStarts,
    List<String> warnings,
    Share share) {
  /** Where it is in its life. */
  public enum State {
    /** Joining its group, or restoring state. */
    STARTING,
    RUNNING,
    FAILED,
    STOPPED
  }

  /**
   * An input stream.
   *
   * @param read records, heartbeats aside
   * @param rejected of those, the ones that went to the error stream
   * @param tombstones of those, the ones without a value
   * @param restamped of those, the late ones that were given a new timestamp
   * @param lag offsets not yet read
   */
  public record InputStatus(
      String stream,
      String topic,
      long read,
      long rejected,
      long tombstones,
      long restamped,
      long lag) {}

  /** An output stream. */
  public record OutputStatus(String stream, String topic, long written) {}
}
