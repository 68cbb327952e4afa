package dev.millrace.runtime.streams;

import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.RecordCollector;
import org.jspecify.annotations.Nullable;

/**
 * Sends records in a task's transaction. The first of each goes through Kafka Streams, which begins
 * the transaction. The others go straight to the producer, without the callback and the metrics
 * that Streams adds to each. They need no callback: a transaction with a failed record cannot
 * commit.
 */
final class TransactionWriter {
  private final InternalProcessorContext<?, ?> context;
  private final RecordCollector collector;
  private final String node;

  /** Null until something has been sent in this transaction. */
  private @Nullable ThreadProducer producer;

  TransactionWriter(ProcessorContext<?, ?> context, String node) {
    this.context = (InternalProcessorContext<?, ?>) context;
    this.collector = ((RecordCollector.Supplier) context).recordCollector();
    this.node = node;
  }

  /** With no partition, Kafka's default partitioner places the record by its key. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void send(
      String topic,
      @Nullable Integer partition,
      long millis,
      byte @Nullable [] key,
      byte @Nullable [] value) {
    var record = new ProducerRecord<>(topic, partition, millis, key, value);
    ThreadProducer open = producer;
    if (open == null || !open.isInTransaction()) {
      collector.send(null, null, node, context, record);
      producer = ThreadProducer.ofThread();
      return;
    }
    try {
      open.send(record);
    } catch (KafkaException e) {
      // The producer fails again, and Streams tells a task that has moved from a fatal error.
      collector.send(null, null, node, context, record);
      throw e;
    }
  }

  /** Whether anything has been sent since {@link #committing}. */
  boolean isUsed() {
    return producer != null;
  }

  void committing() {
    producer = null;
  }
}
