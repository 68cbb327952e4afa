package dev.millrace.server.rejected;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Fetches single records of input topics. Rising offsets of one partition share their fetches. */
final class Originals implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Consumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, Long> ends = new HashMap<>();
  private @Nullable TopicPartition current;
  private List<ConsumerRecord<byte[], byte[]>> fetched = List.of();
  private int next;

  Originals(Consumer<byte[], byte[]> consumer) {
    this.consumer = consumer;
  }

  /** Null if retention or compaction has removed it. */
  @Nullable ConsumerRecord<byte[], byte[]> at(TopicPartition partition, long offset) {
    if (!partition.equals(current)
        || fetched.isEmpty()
        || offset < fetched.get(next).offset()
        || offset > fetched.get(fetched.size() - 1).offset()) {
      fetch(partition, offset);
    }
    while (next < fetched.size() - 1 && fetched.get(next).offset() < offset) {
      next++;
    }
    return fetched.isEmpty() || fetched.get(next).offset() != offset ? null : fetched.get(next);
  }

  @Override
  public void close() {
    consumer.close();
  }

  private void fetch(TopicPartition partition, long offset) {
    current = partition;
    fetched = List.of();
    next = 0;
    consumer.assign(List.of(partition));
    if (!ends.containsKey(partition)) {
      ends.putAll(consumer.endOffsets(List.of(partition)));
    }
    long end = ends.getOrDefault(partition, 0L);
    consumer.seek(partition, offset);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (fetched.isEmpty() && consumer.position(partition) < end) {
      if (System.nanoTime() - deadline > 0) {
        throw new TimeoutException("the topic " + partition.topic() + " could not be read");
      }
      fetched = consumer.poll(POLL).records(partition);
    }
  }
}
