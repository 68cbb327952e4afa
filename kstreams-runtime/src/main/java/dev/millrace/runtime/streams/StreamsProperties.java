package dev.millrace.runtime.streams;

import static org.apache.kafka.streams.StreamsConfig.consumerPrefix;
import static org.apache.kafka.streams.StreamsConfig.mainConsumerPrefix;
import static org.apache.kafka.streams.StreamsConfig.producerPrefix;
import static org.apache.kafka.streams.StreamsConfig.topicPrefix;

import dev.millrace.model.plan.Stage;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.RuntimeSettings;
import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsConfig;

/** The configuration of Kafka Streams, with the reason for each departure from its defaults. */
final class StreamsProperties {
  /** Under a backlog, commits come this seldom: each one rewrites every key that changed. */
  private static final long BACKLOG_COMMIT_MILLIS = 1_000;

  /** A frame or a stored value can hold the largest row, which may pass Kafka's usual limit. */
  static final int LARGEST_RECORD = 64 << 20;

  private static final int BATCH_BYTES = 128 << 10;

  private StreamsProperties() {}

  static Properties of(Deployment deployment, RuntimeSettings settings, OutputTopics topics) {
    Properties all = new Properties();
    tune(all, topics);
    all.putAll(settings.kafka());
    int tasks = deployment.plan().stages().stream().mapToInt(Stage::tasks).sum();
    all.put(StreamsConfig.APPLICATION_ID_CONFIG, deployment.applicationId());
    all.put(StreamsConfig.STATE_DIR_CONFIG, settings.stateFolder().toString());
    all.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Math.min(settings.threads(), tasks));
    all.put(
        mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG),
        Membership.instanceId(deployment, settings));
    all.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, settings.neighbours().standbys());
    if (settings.neighbours().self() != null) {
      all.put(StreamsConfig.APPLICATION_SERVER_CONFIG, settings.neighbours().self());
    }
    all.put(
        StreamsConfig.COMMIT_INTERVAL_MS_CONFIG,
        Math.max(BACKLOG_COMMIT_MILLIS, settings.commitInterval().toMillis()));
    all.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, RocksDbMemory.class);
    all.put(RocksDbMemory.BYTES, settings.rocksDbBytes());
    require(all);
    return all;
  }

  /** How long a transaction may be open. */
  static Duration transactionTimeout(RuntimeSettings settings) {
    String key = ProducerConfig.TRANSACTION_TIMEOUT_CONFIG;
    Object given = settings.kafka().getOrDefault(producerPrefix(key), settings.kafka().get(key));
    return Duration.ofMillis(given == null ? 10_000 : Long.parseLong(given.toString().strip()));
  }

  /** What exactly-once depends on. Nothing overrides it. */
  private static void require(Properties all) {
    all.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    // Keeps RocksDB through a crash, and keeps uncommitted rows out of snapshots.
    all.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
    all.put(StreamsConfig.DEFAULT_INTERACTIVE_QUERY_ISOLATION_LEVEL_CONFIG, "READ_COMMITTED");
    all.put(StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
    all.put(StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
    // So that the consumer says when its place in a topic is gone. Sources start at the earliest.
    all.put(mainConsumerPrefix(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG), "none");
    all.put(mainConsumerPrefix(ConsumerConfig.MAX_POLL_RECORDS_CONFIG), BatchingConsumer.FULL_POLL);
    // A task reads one partition, so it never has another to wait for.
    all.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
  }

  private static void tune(Properties all, OutputTopics topics) {
    all.put(StreamsConfig.POLL_MS_CONFIG, StageProcessor.TICK.toMillis());
    // Threads learn of a rebalance by heartbeat, and a dead node is noticed by the session.
    all.put(mainConsumerPrefix(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG), 250);
    all.put(mainConsumerPrefix(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG), 10_000);
    // A node that joins gets its share of the tasks within minutes, once it has their state.
    all.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
    all.put(StreamsConfig.MAX_WARMUP_REPLICAS_CONFIG, 16);
    // One fetch is in flight to a broker, so a wait on idle partitions holds up the busy ones.
    all.put(consumerPrefix(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG), 50);
    all.put(consumerPrefix(ConsumerConfig.RECEIVE_BUFFER_CONFIG), -1);
    all.put(producerPrefix(ProducerConfig.SEND_BUFFER_CONFIG), -1);
    all.put(
        producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG),
        Math.min(BATCH_BYTES, topics.leastRecordLimit()));
    all.put(producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), LARGEST_RECORD);
    all.put(producerPrefix(ProducerConfig.BUFFER_MEMORY_CONFIG), LARGEST_RECORD);
    all.put(topicPrefix(TopicConfig.MAX_MESSAGE_BYTES_CONFIG), LARGEST_RECORD);
  }
}
