package dev.millrace.runtime.streams;

import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.runtime.KafkaCalls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** What the topics that a project writes will take, so that no row can make a transaction fail. */
final class OutputTopics {
  /** More than the headers of a batch and of its one record. */
  private static final int RECORD_OVERHEAD = 128;

  /**
   * One topic.
   *
   * @param recordLimit the most bytes of key and value together
   * @param retentionMillis negative if records do not age
   * @param aheadMillis how far past the broker's clock a record's timestamp may be
   * @param behindMillis how far before it
   */
  record Topic(
      String name,
      int partitions,
      int recordLimit,
      long retentionMillis,
      long aheadMillis,
      long behindMillis,
      boolean needsKeys) {}

  private final Map<String, Topic> topics = new HashMap<>();

  private OutputTopics() {}

  static OutputTopics describe(Admin admin, Program program) {
    List<String> names =
        Stream.concat(
                Stream.of(program.errorTopic()),
                program.operators(Operator.Sink.class).stream().map(Operator.Sink::topic))
            .distinct()
            .toList();
    var descriptions = admin.describeTopics(names).topicNameValues();
    var configs =
        admin.describeConfigs(names.stream().map(OutputTopics::resource).toList()).values();
    OutputTopics all = new OutputTopics();
    for (String name : names) {
      int partitions = await(name, descriptions.get(name)).partitions().size();
      all.topics.put(name, topic(name, partitions, await(name, configs.get(resource(name)))));
    }
    return all;
  }

  Topic get(String name) {
    return Objects.requireNonNull(topics.get(name), name);
  }

  int leastRecordLimit() {
    return topics.values().stream().mapToInt(Topic::recordLimit).min().orElseThrow();
  }

  private static Topic topic(String name, int partitions, Config config) {
    String policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG).value();
    boolean ownTimes =
        "CreateTime".equals(config.get(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG).value());
    boolean ages = ownTimes && policy.contains(TopicConfig.CLEANUP_POLICY_DELETE);
    return new Topic(
        name,
        partitions,
        (int)
                Math.min(
                    number(config, TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
                    StreamsProperties.LARGEST_RECORD)
            - RECORD_OVERHEAD,
        ages ? number(config, TopicConfig.RETENTION_MS_CONFIG) : -1,
        ownTimes
            ? number(config, TopicConfig.MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG)
            : Long.MAX_VALUE,
        ownTimes
            ? number(config, TopicConfig.MESSAGE_TIMESTAMP_BEFORE_MAX_MS_CONFIG)
            : Long.MAX_VALUE,
        policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT));
  }

  /** A broker too old to know a setting has no such bound. */
  private static long number(Config config, String name) {
    return config.get(name) == null ? Long.MAX_VALUE : Long.parseLong(config.get(name).value());
  }

  private static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }

  private static <T> T await(String topic, @Nullable KafkaFuture<T> answer) {
    try {
      return KafkaCalls.await(Objects.requireNonNull(answer));
    } catch (KafkaException e) {
      throw new KafkaException("topic " + topic + " cannot be written: " + e.getMessage());
    }
  }
}
