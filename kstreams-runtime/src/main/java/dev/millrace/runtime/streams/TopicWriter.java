package dev.millrace.runtime.streams;

import dev.millrace.connectors.UnwritableException;
import dev.millrace.connectors.json.KeyEncoder;
import dev.millrace.connectors.record.RecordEncoder;
import dev.millrace.engine.task.TaskOutput;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.runtime.report.TaskReports;
import dev.millrace.runtime.streams.OutputTopics.Topic;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one task to one output topic, unless the topic would refuse them. */
final class TopicWriter implements TaskOutput.Writer {
  /** How far the broker's clock may be from this one, when a topic bounds its timestamps. */
  private static final long CLOCK_SLACK_MILLIS = 10_000;

  private final Topic topic;
  private final RecordEncoder values;
  private final @Nullable KeyEncoder keys;
  private final int tombstoneColumn;
  private final Integer ownPartition;
  private final TransactionWriter writer;
  private final TaskReports reports;
  private final boolean minds;
  private boolean warnedOfRetention;

  TopicWriter(
      Topic topic,
      Schema schema,
      RecordEncoder values,
      List<Integer> key,
      int tombstoneColumn,
      int task,
      TransactionWriter writer,
      TaskReports reports) {
    this.topic = topic;
    this.values = values;
    this.keys = key.isEmpty() ? null : new KeyEncoder(schema, key);
    this.tombstoneColumn = tombstoneColumn;
    this.ownPartition = task % topic.partitions();
    this.writer = writer;
    this.reports = reports;
    minds =
        topic.retentionMillis() >= 0
            || Math.min(topic.aheadMillis(), topic.behindMillis()) != Long.MAX_VALUE;
  }

  @Override
  public @Nullable String write(Row row) {
    byte[] key = keys == null ? null : keys.encode(row);
    boolean tombstone =
        tombstoneColumn >= 0 && !row.isNull(tombstoneColumn) && row.getBoolean(tombstoneColumn);
    byte[] value;
    try {
      value = tombstone ? null : values.encode(row);
    } catch (UnwritableException e) {
      return e.getMessage();
    }
    long size = (key == null ? 0L : key.length) + (value == null ? 0 : value.length);
    if (size > topic.recordLimit()) {
      return "a row of %d bytes is too large for topic %s, whose max.message.bytes leaves room for %d"
          .formatted(size, topic.name(), topic.recordLimit());
    }
    if (key == null && topic.needsKeys()) {
      return "topic %s is compacted, and takes no row without a KEY".formatted(topic.name());
    }
    // Kafka has no timestamps before 1970.
    long millis = Math.max(0, Micros.toMillis(row.time()));
    String refusal = minds ? checkAge(millis) : null;
    if (refusal == null) {
      writer.send(topic.name(), key == null ? ownPartition : null, millis, key, value);
    }
    return refusal;
  }

  private @Nullable String checkAge(long millis) {
    long age = System.currentTimeMillis() - millis;
    if (passes(age, topic.behindMillis()) || passes(-age, topic.aheadMillis())) {
      return "topic %s takes no row stamped %s; raise its message.timestamp.%s.max.ms"
          .formatted(
              topic.name(),
              Micros.toInstant(millis * Micros.PER_MILLI),
              age > 0 ? "before" : "after");
    }
    if (!warnedOfRetention && topic.retentionMillis() >= 0 && age > topic.retentionMillis()) {
      warnedOfRetention = true;
      reports.warn(
          "rows written to topic %s are older than its retention of %s, so Kafka may delete them at"
                  .formatted(topic.name(), Duration.ofMillis(topic.retentionMillis()))
              + " once; set its retention.ms to -1");
    }
    return null;
  }

  private static boolean passes(long distance, long bound) {
    return distance > bound - Math.min(CLOCK_SLACK_MILLIS, bound / 2);
  }
}
