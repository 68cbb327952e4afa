package dev.millrace.server.adapter;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Chooses the node that runs an adapter: every node joins a consumer group on the adapter's log,
 * and Kafka gives that one partition to one of them. Exactly-once does not depend on it, since a
 * node that wrongly believes it has the lease is fenced.
 */
final class Lease implements AutoCloseable {
  /** The least that brokers allow by default. */
  private static final int SESSION_MILLIS = 6_000;

  private final Consumer<byte[], byte[]> member;

  Lease(AdapterLog log, String nodeId) {
    Map<String, Object> settings = new HashMap<>();
    settings.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, SESSION_MILLIS);
    settings.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 500);
    settings.putAll(log.kafka().common());
    settings.put(ConsumerConfig.GROUP_ID_CONFIG, log.topic());
    // So that a node which comes back at once need not wait for its old session to end.
    settings.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, nodeId);
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    settings.put(
        ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
        CooperativeStickyAssignor.class.getName());
    member =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    member.subscribe(List.of(log.topic()));
  }

  /** Keeps this node in the group for a while, and says whether it has the lease. */
  boolean isHeldAfter(Duration wait) {
    member.poll(wait);
    member.pause(member.assignment());
    return !member.assignment().isEmpty();
  }

  @Override
  public void close() {
    member.close(
        CloseOptions.timeout(Duration.ofSeconds(2))
            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
  }
}
