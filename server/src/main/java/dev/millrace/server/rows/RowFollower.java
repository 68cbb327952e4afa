package dev.millrace.server.rows;

import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads the committed records of one topic for one client. */
public final class RowFollower implements AutoCloseable {
  /** What is fetched stays on the heap for as long as the client does not read. */
  private static final int FETCH_BYTES = 1 << 20;

  private final Consumer<byte[], byte[]> consumer;
  private final List<TopicPartition> partitions;

  private final Reading reading;

  /** What a record is given as, if at all. */
  public interface Reading {
    Optional<ConsumerRecord<byte[], byte[]>> of(ConsumerRecord<byte[], byte[]> record);
  }

  /**
   * Starts up to {@code back} offsets before each partition's end, and returns once that is fixed.
   */
  public RowFollower(KafkaClients kafka, String topic, long back, Reading reading) {
    this.reading = reading;
    consumer = kafka.consumer(Map.of(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, FETCH_BYTES));
    try {
      partitions =
          consumer.partitionsFor(topic).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      if (partitions.isEmpty()) {
        throw new Problem(Problem.Kind.CONFLICT, "the topic " + topic + " has been deleted");
      }
      consumer.assign(partitions);
      Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
      consumer
          .endOffsets(partitions)
          .forEach(
              (partition, end) ->
                  consumer.seek(
                      partition, Math.max(starts.getOrDefault(partition, 0L), end - back)));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /**
   * The next records. Those that came together are sorted by time, which keeps each key's order.
   */
  public List<ConsumerRecord<byte[], byte[]>> poll(Duration patience) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    consumer.poll(patience).forEach(record -> reading.of(record).ifPresent(records::add));
    records.sort(Comparator.comparingLong(ConsumerRecord::timestamp));
    return records;
  }

  /** Asks Kafka whether all that is committed has been read. Throws if Kafka does not answer. */
  public boolean atEnd() {
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    return ends.entrySet().stream()
        .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
