package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.runtime.RecordHeaderNames;
import dev.millrace.server.broker.EmbeddedBroker;
import dev.millrace.server.cases.CommittedRecords;
import dev.millrace.server.folder.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.testcontainers.kafka.KafkaContainer;

/**
 * The one broker of all integration tests: embedded, or in a container with {@code
 * -Dkafka=container}. Tests keep apart by using {@link #uniqueName}s.
 */
final class TestKafka {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static TestKafka shared;

  private final String address;
  private final Admin admin;

  private TestKafka(String address) {
    this.address = address;
    admin = Admin.create(settings());
  }

  static synchronized TestKafka shared() {
    if (shared == null) {
      String kind = System.getProperty("kafka", "embedded");
      shared =
          new TestKafka(
              switch (kind) {
                case "embedded" -> startEmbedded();
                case "container" -> startContainer();
                default ->
                    throw new IllegalArgumentException(
                        "-Dkafka must be embedded or container, not " + kind);
              });
    }
    return shared;
  }

  /** Fit for a project, a cluster or a topic. */
  static String uniqueName(String prefix) {
    return prefix + UUID.randomUUID().toString().substring(0, 8);
  }

  static ProducerRecord<byte[], byte[]> record(String topic, int partition, String json) {
    return new ProducerRecord<>(topic, partition, null, json.getBytes(UTF_8));
  }

  static JsonNode json(ConsumerRecord<byte[], byte[]> record) {
    try {
      return JSON.readTree(record.value());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String address() {
    return address;
  }

  /** Shared: do not close it. */
  Admin admin() {
    return admin;
  }

  Sender sender() {
    return new Sender(producer(Map.of()));
  }

  KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
    Map<String, Object> properties = settings();
    properties.put("batch.size", 128 << 10);
    properties.putAll(more);
    return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** At the beginning of every partition of a topic. */
  KafkaConsumer<byte[], byte[]> consumer(String topic, String isolation) {
    Map<String, Object> properties = settings();
    properties.put("isolation.level", isolation);
    properties.put("auto.offset.reset", "earliest");
    properties.put("max.poll.records", 10_000);
    var consumer =
        new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.assign(partitions(topic));
    return consumer;
  }

  /** Promises a time on every partition. */
  void heartbeat(String topic, Instant time) {
    try (Sender sender = sender()) {
      for (TopicPartition partition : partitions(topic)) {
        var record = new ProducerRecord<byte[], byte[]>(topic, partition.partition(), null, null);
        record.headers().add(RecordHeaderNames.CLOCK, time.toString().getBytes(UTF_8));
        sender.send(record);
      }
    }
  }

  /** The values of a topic's committed records. */
  List<JsonNode> committed(String topic) {
    List<JsonNode> values = new ArrayList<>();
    readCommitted(topic, record -> values.add(json(record)));
    return values;
  }

  /** The same, each as its values with spaces between. */
  List<String> rows(String topic) {
    return committed(topic).stream()
        .map(row -> row.valueStream().map(JsonNode::asText).collect(Collectors.joining(" ")))
        .toList();
  }

  void readCommitted(String topic, Consumer<ConsumerRecord<byte[], byte[]>> reader) {
    CommittedRecords.read(settings(), topic, reader);
  }

  /** By partition, the offset after all that has been written, committed or not. */
  Map<Integer, Long> ends(String topic) {
    var request =
        partitions(topic).stream().collect(Collectors.toMap(p -> p, p -> OffsetSpec.latest()));
    return KafkaCalls.await(admin.listOffsets(request).all()).entrySet().stream()
        .collect(Collectors.toMap(e -> e.getKey().partition(), e -> e.getValue().offset()));
  }

  private List<TopicPartition> partitions(String topic) {
    return KafkaCalls.await(admin.describeTopics(List.of(topic)).topicNameValues().get(topic))
        .partitions()
        .stream()
        .map(partition -> new TopicPartition(topic, partition.partition()))
        .toList();
  }

  private Map<String, Object> settings() {
    return new HashMap<>(Map.of("bootstrap.servers", address));
  }

  private static String startEmbedded() {
    try {
      Path folder = Files.createTempDirectory("millrace-it-");
      EmbeddedBroker broker = EmbeddedBroker.start(folder, 0);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(broker, folder)));
      return broker.address();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void stop(EmbeddedBroker broker, Path folder) {
    broker.close();
    Folders.delete(folder);
  }

  /** Testcontainers removes the container when this JVM ends. */
  private static String startContainer() {
    KafkaContainer container = new KafkaContainer("apache/kafka:4.4.0");
    container.start();
    return container.getBootstrapServers();
  }
}
