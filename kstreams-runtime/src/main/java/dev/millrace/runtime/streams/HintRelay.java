package dev.millrace.runtime.streams;

import dev.millrace.engine.time.Hint;
import dev.millrace.engine.time.HintBoard;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.report.SteadyClock;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Carries hints between nodes over a topic, outside transactions. It has clients only while this
 * node reads some of the project's input partitions and not all.
 */
final class HintRelay implements AutoCloseable {
  private static final String KEEP_MILLIS = "600000";

  private record Link(
      KafkaProducer<byte[], byte[]> producer, KafkaConsumer<byte[], byte[]> consumer) {}

  private final Deployment deployment;
  private final RuntimeSettings settings;
  private final Admin admin;
  private final HintBoard board;
  private final int inputPartitions;
  private @Nullable Link link;

  HintRelay(Deployment deployment, RuntimeSettings settings, Admin admin, HintBoard board) {
    this.deployment = deployment;
    this.settings = settings;
    this.admin = admin;
    this.board = board;
    inputPartitions =
        deployment.plan().stages().stream().mapToInt(s -> s.feed() == null ? 0 : s.tasks()).sum();
  }

  /** Sends the hints of the local partitions, given with their inputs, and posts the others'. */
  void exchange(Map<TopicPartition, Integer> local, boolean assigned)
      throws InterruptedException, ExecutionException {
    if (local.isEmpty() || local.size() == inputPartitions) {
      close();
      return;
    }
    if (link == null && assigned) {
      link = connect();
    }
    if (link != null) {
      receive(link.consumer(), local);
      send(link.producer(), local);
    }
  }

  @Override
  public void close() {
    if (link != null) {
      link.producer().close(Duration.ZERO);
      link.consumer().close();
      link = null;
    }
  }

  private void send(KafkaProducer<byte[], byte[]> producer, Map<TopicPartition, Integer> local)
      throws InterruptedException, ExecutionException {
    ByteWriter out = new ByteWriter();
    out.writeCount(deployment.plan().revision());
    long now = SteadyClock.micros();
    local.forEach(
        (partition, input) -> {
          Hint hint = board.latest(input, partition.partition());
          if (hint != null) {
            hint.write(now, out);
          }
        });
    producer.send(new ProducerRecord<>(deployment.hintTopic(), out.toBytes())).get();
  }

  private void receive(KafkaConsumer<byte[], byte[]> consumer, Map<TopicPartition, Integer> local) {
    for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ZERO)) {
      ByteReader in = new ByteReader(record.value());
      // Another revision may number its inputs otherwise.
      boolean ours = in.readSize() == deployment.plan().revision();
      while (ours && in.hasMore()) {
        Hint hint = Hint.read(SteadyClock.micros(), in);
        if (!local.containsKey(
            new TopicPartition(deployment.topicOf(hint.input()), hint.partition()))) {
          board.post(hint);
        }
      }
    }
  }

  private Link connect() throws InterruptedException, ExecutionException {
    NewTopic topic =
        new NewTopic(deployment.hintTopic(), Optional.of(1), Optional.empty())
            .configs(
                Map.of(
                    TopicConfig.RETENTION_MS_CONFIG, KEEP_MILLIS,
                    TopicConfig.SEGMENT_MS_CONFIG, KEEP_MILLIS));
    try {
      admin.createTopics(List.of(topic)).all().get();
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
    }
    Map<String, Object> sending = new HashMap<>(settings.kafka());
    sending.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    var producer =
        new KafkaProducer<>(sending, new ByteArraySerializer(), new ByteArraySerializer());
    // With no group and no seek it starts at the end: an old hint would pass for a fresh one.
    var consumer =
        new KafkaConsumer<>(
            settings.kafka(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.assign(List.of(new TopicPartition(deployment.hintTopic(), 0)));
    return new Link(producer, consumer);
  }
}
