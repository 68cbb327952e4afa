package dev.millrace.runtime.streams;

import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.RecordCollector;
import org.jspecify.annotations.Nullable;

/**
 * Sends records in a task's transaction, as a sink node would. Forwarding to one would add a search
 * for the node, a copy of the headers and a partitioner's set to every row.
 */
final class TransactionWriter {
  private final InternalProcessorContext<?, ?> context;
  private final RecordCollector collector;
  private final String node;
  private boolean used;

  TransactionWriter(ProcessorContext<?, ?> context, String node) {
    this.context = (InternalProcessorContext<?, ?>) context;
    this.collector = ((RecordCollector.Supplier) context).recordCollector();
    this.node = node;
  }

  /** With no partition, Kafka's default partitioner places the record by its key. */
  void send(
      String topic,
      @Nullable Integer partition,
      long millis,
      byte @Nullable [] key,
      byte @Nullable [] value) {
    used = true;
    collector.send(
        null, null, node, context, new ProducerRecord<>(topic, partition, millis, key, value));
  }

  /** Whether anything has been sent since {@link #committing}. */
  boolean isUsed() {
    return used;
  }

  void committing() {
    used = false;
  }
}
