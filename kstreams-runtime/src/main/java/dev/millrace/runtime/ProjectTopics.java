package dev.millrace.runtime;

import static dev.millrace.runtime.KafkaCalls.await;
import static dev.millrace.runtime.KafkaCalls.repeatWhile;

import dev.millrace.model.Limits;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TopicListing;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Checks, creates and deletes the topics of projects. What the user must put right is a {@link
 * TopicException}; what Kafka refuses or does not answer is its own {@link KafkaException}.
 */
public final class ProjectTopics {
  /** What each partition of a created topic keeps unless told otherwise. */
  public static final long DEFAULT_RETENTION_BYTES = 10L << 30;

  private final Admin admin;
  private final long retentionBytes;
  private final int recordBytes;

  public ProjectTopics(Admin admin) {
    this(admin, DEFAULT_RETENTION_BYTES, Limits.DEFAULT.recordBytes());
  }

  /** The caller keeps and closes {@code admin}. */
  public ProjectTopics(Admin admin, long retentionBytes, int recordBytes) {
    this.admin = admin;
    this.retentionBytes = retentionBytes;
    this.recordBytes = recordBytes;
  }

  /** The partition counts of the input topics that exist, by the input's name, for a layout. */
  public Map<String, Integer> inputPartitions(Program program) {
    Map<String, Integer> existing =
        partitionCounts(program.inputs().stream().map(Input::topic).toList());
    Map<String, Integer> counts = new HashMap<>();
    for (Input input : program.inputs()) {
      Integer count = existing.get(input.topic());
      if (count != null) {
        counts.put(input.name(), count);
      } else if (input.topicDeclared()) {
        throw new TopicException(
            "the topic '%s' of the input stream %s does not exist; create it, or leave TOPIC out to have one created"
                .formatted(input.topic(), input.name()));
      }
    }
    return counts;
  }

  /** Names an input topic that has gone since the deployment, which Kafka Streams would not. */
  public void checkInputsExist(Program program) {
    List<String> missing = new ArrayList<>(program.inputs().stream().map(Input::topic).toList());
    missing.removeAll(partitionCounts(missing).keySet());
    if (!missing.isEmpty()) {
      throw new TopicException(
          "the input topic %s has been deleted; drop the project and deploy it again"
              .formatted(String.join(", ", missing)));
    }
  }

  /** The partition counts of those of the topics that exist. */
  public Map<String, Integer> partitionCounts(Collection<String> topics) {
    Map<String, Integer> counts = new HashMap<>();
    for (var described : admin.describeTopics(topics).topicNameValues().entrySet()) {
      if (succeeds(described.getValue(), UnknownTopicOrPartitionException.class)) {
        counts.put(described.getKey(), await(described.getValue()).partitions().size());
      }
    }
    return counts;
  }

  /** Creates the input, output and error topics that are missing, and waits until they serve. */
  public void create(Plan plan) {
    Map<String, NewTopic> wanted = new LinkedHashMap<>();
    List<Input> inputs = plan.program().inputs();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      boolean arrivalTime = input.timing().stamp() == Input.Stamp.RECORD;
      wanted.putIfAbsent(
          input.topic(), newTopic(input.topic(), plan.stages().get(i).tasks(), arrivalTime));
    }
    for (Operator.Sink master : Mirroring.masters(plan.program())) {
      NewTopic topic = newTopic(master.topic(), 1, false);
      Map<String, String> compacted = new HashMap<>(topic.configs());
      compacted.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
      wanted.put(master.topic(), topic.configs(compacted));
    }
    for (String topic : outputTopics(plan.program())) {
      wanted.putIfAbsent(topic, newTopic(topic, plan.partitions(), false));
    }
    String errors = plan.program().errorTopic();
    wanted.putIfAbsent(errors, newTopic(errors, 1, false));
    // Asking to create a topic that exists needs a permission that only reading it does not.
    wanted.keySet().removeAll(partitionCounts(wanted.keySet()).keySet());

    Map<String, Integer> created = new HashMap<>();
    for (var creation : admin.createTopics(wanted.values()).values().entrySet()) {
      if (succeeds(creation.getValue(), TopicExistsException.class)) {
        created.put(creation.getKey(), 1);
      }
    }
    repeatWhile(
        UnknownTopicOrPartitionException.class,
        () -> offsets(partitions(created), OffsetSpec.latest()));
  }

  /** The topics of output streams that exist and hold records. */
  public List<String> outputsWithRows(Program program) {
    List<String> topics = new ArrayList<>(outputTopics(program));
    // A master that starts afresh tells its mirrors so.
    Mirroring.masters(program).forEach(master -> topics.remove(master.topic()));
    List<TopicPartition> partitions = partitions(partitionCounts(topics));
    Map<TopicPartition, Long> starts = offsets(partitions, OffsetSpec.earliest());
    Map<TopicPartition, Long> ends = offsets(partitions, OffsetSpec.latest());
    return partitions.stream()
        .filter(partition -> ends.getOrDefault(partition, 0L) > starts.getOrDefault(partition, 0L))
        .map(TopicPartition::topic)
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Settles where an application that has never run begins to read. REFERENCE streams are always
   * read from their beginning.
   */
  public void startAt(Program program, String applicationId, OffsetSpec start) {
    List<String> timed =
        program.inputs().stream()
            .filter(input -> input.timing().stamp() != Input.Stamp.NONE)
            .map(Input::topic)
            .toList();
    List<TopicPartition> partitions = partitions(partitionCounts(timed));
    Map<TopicPartition, Long> offsets = offsets(partitions, OffsetSpec.latest());
    offsets.putAll(offsets(partitions, start));
    Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
    offsets.forEach((partition, offset) -> commits.put(partition, new OffsetAndMetadata(offset)));
    if (!commits.isEmpty()) {
      await(admin.alterConsumerGroupOffsets(applicationId, commits).all());
    }
  }

  /**
   * Where a running project begins to read an input that it gains: a REFERENCE one is read whole.
   */
  public List<RecordPlace> firstOffsets(Input input) {
    OffsetSpec which =
        input.timing().stamp() == Input.Stamp.NONE ? OffsetSpec.earliest() : OffsetSpec.latest();
    return offsets(partitions(partitionCounts(List.of(input.topic()))), which).entrySet().stream()
        .map(
            each ->
                new RecordPlace(each.getKey().topic(), each.getKey().partition(), each.getValue()))
        .toList();
  }

  /**
   * Deletes the consumer group of an application that has been told to stop, and then every topic
   * whose name begins with its id and a hyphen.
   */
  public void deleteInternal(String applicationId) {
    repeatWhile(GroupNotEmptyException.class, () -> deleteGroup(applicationId));
    delete(topic -> topic.startsWith(applicationId + "-"));
  }

  /**
   * Deletes the topics whose names are chosen, and waits until they are no longer listed: the
   * controller answers before the brokers have heard.
   */
  public void delete(Predicate<String> chosen) {
    List<TopicListing> doomed = listed(topic -> chosen.test(topic.name()));
    List<String> names = doomed.stream().map(TopicListing::name).toList();
    for (KafkaFuture<Void> deletion : admin.deleteTopics(names).topicNameValues().values()) {
      succeeds(deletion, UnknownTopicOrPartitionException.class);
    }
    // By id, since a topic of the same name may be made meanwhile.
    List<Uuid> ids = doomed.stream().map(TopicListing::topicId).toList();
    repeatWhile(
        TopicExistsException.class,
        () -> {
          List<TopicListing> left = listed(topic -> ids.contains(topic.topicId()));
          if (!left.isEmpty()) {
            throw new TopicExistsException(
                "Kafka still lists the deleted topic " + left.get(0).name());
          }
        });
  }

  private List<TopicListing> listed(Predicate<TopicListing> chosen) {
    return await(admin.listTopics().listings()).stream().filter(chosen).toList();
  }

  private void deleteGroup(String group) {
    try {
      succeeds(admin.deleteConsumerGroups(List.of(group)).all(), GroupIdNotFoundException.class);
    } catch (GroupNotEmptyException stillThere) {
      // A member that stopped without leaving would stay until its session timed out.
      var everyone = new RemoveMembersFromConsumerGroupOptions();
      succeeds(admin.removeMembersFromConsumerGroup(group, everyone).all(), KafkaException.class);
      throw stillThere;
    }
  }

  private NewTopic newTopic(String name, int partitions, boolean arrivalTime) {
    String unbounded = Long.toString(Long.MAX_VALUE);
    return new NewTopic(name, Optional.of(partitions), Optional.empty())
        .configs(
            Map.of(
                TopicConfig.RETENTION_MS_CONFIG,
                "-1",
                TopicConfig.RETENTION_BYTES_CONFIG,
                Long.toString(retentionBytes),
                TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                Integer.toString(batchBytes(recordBytes)),
                TopicConfig.MESSAGE_TIMESTAMP_BEFORE_MAX_MS_CONFIG,
                unbounded,
                TopicConfig.MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG,
                unbounded,
                TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
                arrivalTime ? "LogAppendTime" : "CreateTime"));
  }

  /** The size of a batch with ample room for the largest record, even in base64 in an error row. */
  public static int batchBytes(int recordBytes) {
    return (int) Math.min(Integer.MAX_VALUE, recordBytes * 4L + (1 << 20));
  }

  private static List<String> outputTopics(Program program) {
    return program.operators(Operator.Sink.class).stream().map(Operator.Sink::topic).toList();
  }

  private static List<TopicPartition> partitions(Map<String, Integer> counts) {
    List<TopicPartition> partitions = new ArrayList<>();
    counts.forEach(
        (topic, count) -> {
          for (int i = 0; i < count; i++) {
            partitions.add(new TopicPartition(topic, i));
          }
        });
    return partitions;
  }

  /** Leaves out a partition that has no record at or after the time asked for. */
  private Map<TopicPartition, Long> offsets(List<TopicPartition> partitions, OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    partitions.forEach(partition -> request.put(partition, which));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    for (var found : await(admin.listOffsets(request).all()).entrySet()) {
      if (found.getValue().offset() >= 0) {
        offsets.put(found.getKey(), found.getValue().offset());
      }
    }
    return offsets;
  }

  private static boolean succeeds(KafkaFuture<?> call, Class<? extends KafkaException> harmless) {
    try {
      await(call);
      return true;
    } catch (KafkaException e) {
      if (harmless.isInstance(e)) {
        return false;
      }
      throw e;
    }
  }
}
