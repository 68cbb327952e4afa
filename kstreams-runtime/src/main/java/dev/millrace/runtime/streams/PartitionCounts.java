package dev.millrace.runtime.streams;

import dev.millrace.model.plan.Stage;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.TopicException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Holds inputs and exchanges to the partition counts of the plan, on which keys and order depend.
 */
final class PartitionCounts {
  private final Deployment deployment;
  private final Admin admin;

  PartitionCounts(Deployment deployment, Admin admin) {
    this.deployment = deployment;
    this.admin = admin;
  }

  /**
   * Throws TopicException if a topic does not fit.
   *
   * @param mayHaveGrown whether the plan runs only to reach a cut, with further partitions left
   *     idle
   */
  void check(boolean mayHaveGrown) {
    List<Stage> stages = deployment.plan().stages();
    int inputs = deployment.plan().program().inputs().size();
    Map<String, Integer> counts =
        new ProjectTopics(admin)
            .partitionCounts(
                IntStream.range(0, stages.size()).mapToObj(deployment::topicOf).toList());
    for (int stage = inputs; stage < stages.size(); stage++) {
      int planned = stages.get(stage).tasks();
      // Kafka Streams makes a missing one anew, and the numbers of the frames show whether any are
      // lost.
      if (counts.getOrDefault(deployment.topicOf(stage), planned) != planned) {
        throw new TopicException(
            "the internal topic %s was deleted or changed, and rows in it may be lost; drop the project and deploy it again"
                .formatted(deployment.topicOf(stage)));
      }
    }
    for (int input = 0; input < inputs; input++) {
      String topic = deployment.topicOf(input);
      int planned = stages.get(input).tasks();
      int found = counts.getOrDefault(topic, planned);
      if (found > planned && !mayHaveGrown) {
        throw new TopicException(
            "the topic %s now has %d partitions, and the project was planned for %d; deploy it again to take them in"
                .formatted(topic, found, planned));
      }
      if (found < planned) {
        throw new TopicException(
            "the topic %s has %d partitions, and had %d when the project was deployed; drop the project and deploy it again"
                .formatted(topic, found, planned));
      }
    }
  }

  /**
   * Gives the changelog of each input a partition for each of the topic's, as Kafka Streams
   * demands.
   */
  void growChangelogs() {
    for (int input = 0; input < deployment.plan().program().inputs().size(); input++) {
      String topic = deployment.topicOf(input);
      String changelog = deployment.changelog(deployment.plan().stages().get(input).id());
      Map<String, Integer> counts =
          new ProjectTopics(admin).partitionCounts(List.of(topic, changelog));
      int wanted = counts.getOrDefault(topic, 0);
      if (counts.getOrDefault(changelog, wanted) < wanted) {
        try {
          KafkaCalls.await(
              admin.createPartitions(Map.of(changelog, NewPartitions.increaseTo(wanted))).all());
        } catch (InvalidPartitionsException anotherNodeWasFirst) {
          // It has them, then.
        }
        KafkaCalls.repeatWhile(
            UnknownTopicOrPartitionException.class,
            () -> {
              if (new ProjectTopics(admin)
                      .partitionCounts(List.of(changelog))
                      .getOrDefault(changelog, 0)
                  < wanted) {
                throw new UnknownTopicOrPartitionException(changelog + " lacks its new partitions");
              }
            });
      }
    }
  }
}
