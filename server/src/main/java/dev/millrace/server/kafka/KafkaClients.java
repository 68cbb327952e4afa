package dev.millrace.server.kafka;

import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;

/** A connection to a Kafka cluster: one admin client, and producers and consumers on demand. */
public final class KafkaClients implements AutoCloseable {
  /** How long a silent Kafka is waited for before the user is told. */
  public static final int REACH_MILLIS = 6_000;

  private static final int CALL_MILLIS = 30_000;
  private static final int PROBE_MILLIS = 500;

  private final String address;
  private final Map<String, Object> common;
  private final Admin admin;

  private KafkaClients(String address, Map<String, Object> common) {
    this.address = address;
    this.common = Map.copyOf(common);
    admin =
        Admin.create(with(Map.of(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, CALL_MILLIS)));
  }

  /**
   * Returns once a broker has answered, or throws a Problem: within seconds, if nothing listens
   * there.
   */
  public static KafkaClients connect(String address, Map<String, String> settings) {
    Map<String, Object> common = KafkaSettings.check(settings);
    common.put(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, address);
    KafkaClients clients;
    try {
      clients = new KafkaClients(address, common);
    } catch (KafkaException e) {
      String why = Problem.rootMessage(e);
      throw why.contains("bootstrap") ? unreachable(address, why, e) : KafkaSettings.refusal(e);
    }
    try {
      clients.greet();
      return clients;
    } catch (KafkaException e) {
      clients.close();
      throw clients.explain(e);
    }
  }

  public String address() {
    return address;
  }

  /** What every client of this cluster must be given. */
  public Map<String, Object> common() {
    return common;
  }

  public Admin admin() {
    return admin;
  }

  /** An idempotent producer, so that retries keep the order of records and repeat none. */
  public Producer<byte[], byte[]> producer(int batchBytes, String compression) {
    return new KafkaProducer<>(
        with(
            Map.of(
                ProducerConfig.MAX_REQUEST_SIZE_CONFIG, batchBytes,
                ProducerConfig.BUFFER_MEMORY_CONFIG, batchBytes + (32L << 20),
                ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10,
                ProducerConfig.COMPRESSION_TYPE_CONFIG, compression,
                ProducerConfig.MAX_BLOCK_MS_CONFIG, CALL_MILLIS,
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, CALL_MILLIS / 2,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, CALL_MILLIS)),
        new ByteArraySerializer(),
        new ByteArraySerializer());
  }

  /** A consumer of committed records that belongs to no group. */
  public Consumer<byte[], byte[]> consumer() {
    return consumer(Map.of());
  }

  /** The same with some more settings. */
  public Consumer<byte[], byte[]> consumer(Map<String, Object> more) {
    Map<String, Object> own =
        new HashMap<>(
            Map.of(
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed",
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                10_000,
                ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                REACH_MILLIS));
    own.putAll(more);
    return new KafkaConsumer<>(with(own), new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** Creates a compacted topic of one partition, unless it is there. */
  public void ensureCompacted(String topic, Map<String, String> settings) {
    if (KafkaCalls.await(admin.listTopics().names()).contains(topic)) {
      return;
    }
    Map<String, String> all = new HashMap<>(settings);
    all.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
    NewTopic wanted = new NewTopic(topic, Optional.of(1), Optional.empty()).configs(all);
    try {
      KafkaCalls.await(admin.createTopics(List.of(wanted)).all());
    } catch (TopicExistsException e) {
      // All nodes create it alike.
    }
  }

  /** Says in the user's terms why a call failed. */
  public Problem explain(KafkaException failure) {
    if (failure instanceof TimeoutException) {
      return unreachable(address, "no answer", failure);
    }
    if (failure instanceof RetriableException) {
      return unreachable(address, Problem.rootMessage(failure), failure);
    }
    return new Problem(
        Problem.Kind.CONFLICT, "Kafka refused: " + Problem.rootMessage(failure), failure);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  /**
   * On a busy machine a new JVM can spend the first wait loading classes, so it may get another.
   */
  private void greet() {
    try {
      var brief = new DescribeClusterOptions().timeoutMs(REACH_MILLIS);
      KafkaCalls.await(admin.describeCluster(brief).clusterId());
    } catch (TimeoutException e) {
      if (Stream.of(address.split(",")).noneMatch(KafkaClients::isListening)) {
        throw e;
      }
      KafkaCalls.await(admin.describeCluster().clusterId());
    }
  }

  private static boolean isListening(String broker) {
    String host = Utils.getHost(broker.strip());
    Integer port = Utils.getPort(broker.strip());
    if (host == null || port == null) {
      return false;
    }
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(host, port), PROBE_MILLIS);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static Problem unreachable(String address, String why, KafkaException cause) {
    return new Problem(
        Problem.Kind.UNAVAILABLE,
        "cannot reach Kafka at %s (%s); check that a broker runs there".formatted(address, why),
        cause);
  }

  private Map<String, Object> with(Map<String, Object> own) {
    Map<String, Object> all = new HashMap<>(common);
    all.putAll(own);
    return all;
  }
}
