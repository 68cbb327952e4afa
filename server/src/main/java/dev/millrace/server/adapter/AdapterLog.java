package dev.millrace.server.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.kafka.KafkaClients;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** An adapter's compacted topic of one partition, which holds its {@link Progress}. */
record AdapterLog(KafkaClients kafka, String topic) {
  /** The key of the position at which an output adapter was attached. */
  static final String START = "start";

  static final String PROGRESS = "progress";

  private static final Duration READ_PATIENCE = Duration.ofSeconds(60);

  /** Creates the topic if it is missing, and waits until it serves. */
  void create() {
    kafka.ensureCompacted(
        topic, Map.of(TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(4 << 20)));
    KafkaCalls.repeatWhile(UnknownTopicOrPartitionException.class, this::end);
  }

  /** The latest committed value of each key. It waits for transactions that are open now. */
  Map<String, Progress> read() throws IOException {
    TopicPartition partition = partition();
    long end = end();
    long deadline = System.nanoTime() + READ_PATIENCE.toNanos();
    Map<String, byte[]> latest = new HashMap<>();
    try (Consumer<byte[], byte[]> consumer = kafka.consumer()) {
      consumer.assign(List.of(partition));
      while (end > 0 && consumer.position(partition) < end) {
        if (System.nanoTime() - deadline > 0) {
          throw new TimeoutException("the topic " + topic + " could not be read to its end");
        }
        consumer
            .poll(Duration.ofMillis(20))
            .forEach(record -> latest.put(new String(record.key(), UTF_8), record.value()));
      }
    }
    Map<String, Progress> all = new HashMap<>();
    for (Map.Entry<String, byte[]> entry : latest.entrySet()) {
      all.put(entry.getKey(), Progress.read(entry.getValue()));
    }
    return all;
  }

  /** Whether nothing has ever been written to it. */
  boolean isEmpty() {
    return end() == 0;
  }

  void writeStart(String position) {
    try (Producer<byte[], byte[]> producer = kafka.producer(1 << 20, "none")) {
      KafkaCalls.await(producer.send(record(START, Progress.NONE.at(position, false))));
    }
  }

  ProducerRecord<byte[], byte[]> record(String key, Progress progress) {
    return new ProducerRecord<>(topic, 0, key.getBytes(UTF_8), progress.write());
  }

  private TopicPartition partition() {
    return new TopicPartition(topic, 0);
  }

  private long end() {
    var offsets = kafka.admin().listOffsets(Map.of(partition(), OffsetSpec.latest()));
    return KafkaCalls.await(offsets.partitionResult(partition())).offset();
  }
}
