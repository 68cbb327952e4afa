package dev.millrace.runtime.streams;

import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.Neighbours;
import dev.millrace.runtime.reads.ReadRequest;
import dev.millrace.runtime.reads.RemoteRead;
import dev.millrace.state.store.ByteRanges;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.InvalidStateStoreException;

/** Reads each task's committed state on the node where, by Kafka Streams' metadata, it runs. */
record ClusterStores(
    Deployment deployment,
    KafkaStreams streams,
    LocalTasks tasks,
    CommittedState local,
    Neighbours neighbours)
    implements CommittedState {
  @Override
  public List<ByteRanges.Cursor> open(int stage, int task, List<Range> ranges) {
    if (tasks.has(stage, task)) {
      return local.open(stage, task, ranges);
    }
    ReadRequest request =
        new ReadRequest(
            deployment.applicationId(), deployment.plan().revision(), stage, task, ranges, 0, 0);
    return RemoteRead.open(
        neighbours.caller(), owner(new TopicPartition(deployment.topicOf(stage), task)), request);
  }

  private String owner(TopicPartition partition) {
    try {
      return streams.metadataForAllStreamsClients().stream()
          .filter(node -> node.topicPartitions().contains(partition))
          .map(
              node ->
                  (node.host().contains(":") ? "[" + node.host() + "]" : node.host())
                      + ":"
                      + node.port())
          .findFirst()
          .orElseThrow(CommittedStores::unavailable);
    } catch (InvalidStateStoreException | IllegalStateException notRunning) {
      throw CommittedStores.unavailable();
    }
  }
}
