package dev.millrace.runtime;

import org.apache.kafka.common.TopicPartition;

/** An offset of a partition. */
public record RecordPlace(String topic, int partition, long offset) {
  public boolean isIn(TopicPartition other) {
    return topic.equals(other.topic()) && partition == other.partition();
  }
}
