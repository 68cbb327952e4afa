package dev.millrace.server.adapter;

import dev.millrace.connectors.adapter.Offsets;
import dev.millrace.runtime.KafkaCalls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Rows that an output adapter has yet to write, as any node can tell from Kafka.
 *
 * @param offsets where they begin in the topic
 */
public record Backlog(String adapter, String topic, String offsets) {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** Empty if the adapter has noted that it wrote every row which the topic has now. */
  static Optional<Backlog> of(String adapter, String topic, AdapterLog log) {
    Map<Integer, Long> written = Offsets.parse(position(log));
    try (Consumer<byte[], byte[]> consumer = log.kafka().consumer()) {
      Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
      consumer
          .partitionsFor(topic)
          .forEach(
              each ->
                  partitions.put(new TopicPartition(topic, each.partition()), OffsetSpec.latest()));
      // These ends also cover a transaction whose commit has not reached the partition yet.
      var ends = KafkaCalls.await(log.kafka().admin().listOffsets(partitions).all());
      consumer.assign(partitions.keySet());
      partitions
          .keySet()
          .forEach(each -> consumer.seek(each, written.getOrDefault(each.partition(), 0L)));
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue().offset())) {
        if (!consumer.poll(POLL).isEmpty() || System.nanoTime() - deadline > 0) {
          return Optional.of(new Backlog(adapter, topic, Offsets.format(written)));
        }
      }
      return Optional.empty();
    }
  }

  private static String position(AdapterLog log) {
    try {
      Map<String, Progress> stored = log.read();
      return Stream.of(AdapterLog.PROGRESS, AdapterLog.START)
          .flatMap(key -> Stream.ofNullable(stored.getOrDefault(key, Progress.NONE).position()))
          .findFirst()
          .orElse("");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
