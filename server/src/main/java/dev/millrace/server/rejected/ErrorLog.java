package dev.millrace.server.rejected;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.server.kafka.KafkaClients;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a project's error stream whose records have not been resubmitted. Those that have are
 * the keys of an internal topic, which exists from the first resubmission on.
 */
public final class ErrorLog {
  private static final int MOST_LISTED_BYTES = 64 << 20;
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /**
   * The latest rows, oldest first.
   *
   * @param counts of all the rows that were asked for, listed or not, by reason
   */
  public record Listing(Map<String, Long> counts, List<Rejection> errors) {}

  private final KafkaClients kafka;
  private final String errorTopic;
  private final String applicationId;

  public ErrorLog(KafkaClients kafka, String errorTopic, String applicationId) {
    this.kafka = kafka;
    this.errorTopic = errorTopic;
    this.applicationId = applicationId;
  }

  public Listing list(Rejection.Filter filter, long limit) {
    Map<String, Long> counts = new TreeMap<>();
    Deque<Rejection> latest = new ArrayDeque<>();
    long[] bytes = {0};
    forEach(
        filter,
        resubmitted(),
        row -> {
          counts.merge(row.reason(), 1L, Long::sum);
          latest.add(row);
          bytes[0] += weight(row);
          while (latest.size() > limit || bytes[0] > MOST_LISTED_BYTES) {
            bytes[0] -= weight(latest.remove());
          }
        });
    return new Listing(counts, List.copyOf(latest));
  }

  String marksTopic() {
    return applicationId + "-resubmitted";
  }

  /** The identities of the records that have been resubmitted. */
  Set<String> resubmitted() {
    Set<String> identities = new HashSet<>();
    readAll(marksTopic(), mark -> identities.add(new String(mark.key(), UTF_8)));
    return identities;
  }

  void forEach(Rejection.Filter filter, Set<String> resubmitted, Consumer<Rejection> action) {
    JsonDecoder decoder = new JsonDecoder(ErrorStream.SCHEMA);
    readAll(
        errorTopic,
        record -> {
          Rejection row = rejection(record, decoder);
          if (row != null
              && filter.passes(row)
              && !(row.ofRecord() && resubmitted.contains(row.identity()))) {
            action.accept(row);
          }
        });
  }

  static int weight(Rejection row) {
    return 200 + row.detail().length() + (row.payload() == null ? 0 : row.payload().length);
  }

  /** Null for what another client has put on the topic. */
  private static @Nullable Rejection rejection(
      ConsumerRecord<byte[], byte[]> record, JsonDecoder decoder) {
    try {
      Row row = decoder.decode(Objects.requireNonNullElse(record.value(), new byte[0]));
      if (row.isNull(0) || row.isNull(1) || row.isNull(2) || row.isNull(3)) {
        return null;
      }
      return new Rejection(
          Instant.ofEpochMilli(record.timestamp()).toString(),
          row.getString(0),
          row.getString(1),
          row.getString(2),
          row.getString(3),
          (byte[]) row.getObject(4));
    } catch (UnreadableException foreign) {
      return null;
    }
  }

  /** Reads what was committed at the start. A topic that does not exist is empty. */
  private void readAll(String topic, Consumer<ConsumerRecord<byte[], byte[]>> action) {
    try (var consumer = kafka.consumer()) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      consumer.assign(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      long lastRecord = System.nanoTime();
      while (partitions.stream()
          .anyMatch(each -> consumer.position(each) < ends.getOrDefault(each, 0L))) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
          if (record.offset()
              < ends.getOrDefault(new TopicPartition(topic, record.partition()), 0L)) {
            action.accept(record);
          }
          lastRecord = System.nanoTime();
        }
        if (System.nanoTime() - lastRecord > PATIENCE.toNanos()) {
          throw new TimeoutException("the topic " + topic + " could not be read to its end");
        }
      }
    }
  }
}
