package dev.millrace.api;

import dev.millrace.model.Column;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.status.Diagnosis;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A project, added up over all nodes. Times are in ISO 8601.
 *
 * @param state {@code starting}, {@code running}, {@code failed} or {@code stopped}
 * @param failure why it last failed, until it runs again
 * @param restarts how often a node has started it again after a failure
 * @param tasks how many of {@code plannedTasks} run
 * @param recordBytes the longest line that may be sent to it
 * @param rejected rows in the error stream, by reason
 */
public record ProjectInfo(
    String name,
    String state,
    @Nullable String failure,
    int restarts,
    String deployedAt,
    String applicationId,
    int partitions,
    int tasks,
    int plannedTasks,
    int recordBytes,
    @Nullable String clock,
    List<Input> inputs,
    List<Output> outputs,
    List<Window> windows,
    String errorTopic,
    Map<String, Long> rejected,
    List<String> warnings,
    Diagnosis diagnosis) {

  /** An input stream and its counts of records. {@code lag} is how many are not yet read. */
  public record Input(
      String stream,
      String topic,
      List<Column> columns,
      String format,
      List<Origin> origins,
      @Nullable String timestampColumn,
      @Nullable String timestampFormat,
      boolean reference,
      long read,
      long rejected,
      long tombstones,
      long restamped,
      long lag) {}

  /** An output stream. */
  public record Output(String stream, String topic, List<Column> columns, long written) {}

  /** A PUBLIC window. */
  public record Window(String name, List<Column> columns) {}
}
