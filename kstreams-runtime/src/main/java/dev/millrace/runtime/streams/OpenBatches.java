package dev.millrace.runtime.streams;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.clients.producer.internals.ProducerBatch;
import org.apache.kafka.clients.producer.internals.RecordAccumulator;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Adds records to the batches that a producer has open, which spares each of them the locks and
 * look-ups of {@code send}.
 *
 * <p>Only {@code send} opens a batch, and none outlives its transaction. So {@code send} still adds
 * each partition to the transaction, waits for memory and reports a failure, once for every batch.
 * It serves one thread.
 */
public final class OpenBatches {
  /** With one of these, {@code send} places or stores a record in another way. */
  private static final List<String> OTHER_WAYS =
      List.of(
          ProducerConfig.INTERCEPTOR_CLASSES_CONFIG,
          ProducerConfig.PARTITIONER_CLASS_CONFIG,
          ProducerConfig.PARTITIONER_IGNORE_KEYS_CONFIG,
          ProducerConfig.BUFFER_MEMORY_ALLOCATION_STRATEGY_CONFIG);

  private final KafkaProducer<byte[], byte[]> producer;
  private final @Nullable RecordAccumulator accumulator;

  /** By topic and partition. A partition that has never had a batch has no queue. */
  private final Map<String, List<@Nullable Deque<ProducerBatch>>> queues = new HashMap<>();

  private long lastSend;

  /** The producer was made from {@code config}, with serializers that change nothing. */
  public OpenBatches(KafkaProducer<byte[], byte[]> producer, Map<String, Object> config) {
    this.producer = producer;
    accumulator =
        OTHER_WAYS.stream().anyMatch(config::containsKey) ? null : accumulatorOf(producer);
  }

  /**
   * As {@code send}, but a callback is given no metadata with a failure. Null if no open batch
   * takes the record: the caller then sends it, and calls {@link #refresh}.
   */
  public @Nullable Future<RecordMetadata> add(
      ProducerRecord<byte[], byte[]> record, @Nullable Callback callback) {
    Deque<ProducerBatch> queue = queueOf(record);
    if (queue == null || record.timestamp() == null) {
      return null;
    }
    // The producer's network thread takes batches away under this lock.
    synchronized (queue) {
      ProducerBatch last = queue.peekLast();
      return last == null
          ? null
          : last.tryAppend(
              record.timestamp(),
              record.key(),
              record.value(),
              record.headers().toArray(),
              callback,
              lastSend);
    }
  }

  /** Finds the batches of a topic to which a record has just been sent. */
  public void refresh(String topic) {
    if (accumulator == null) {
      return;
    }
    int partitions = producer.partitionsFor(topic).size();
    List<@Nullable Deque<ProducerBatch>> found = new ArrayList<>(partitions);
    for (int partition = 0; partition < partitions; partition++) {
      found.add(accumulator.getDeque(new TopicPartition(topic, partition)));
    }
    queues.put(topic, found);
    lastSend = System.currentTimeMillis();
  }

  private @Nullable Deque<ProducerBatch> queueOf(ProducerRecord<byte[], byte[]> record) {
    List<@Nullable Deque<ProducerBatch>> ofTopic = queues.get(record.topic());
    if (ofTopic == null) {
      return null;
    }
    Integer partition = record.partition();
    if (partition != null) {
      return partition < ofTopic.size() ? ofTopic.get(partition) : null;
    }
    return record.key() == null
        ? null
        : ofTopic.get(BuiltInPartitioner.partitionForKey(record.key(), ofTopic.size()));
  }

  private static RecordAccumulator accumulatorOf(KafkaProducer<?, ?> producer) {
    try {
      Field field = KafkaProducer.class.getDeclaredField("accumulator");
      field.setAccessible(true);
      return (RecordAccumulator) field.get(producer);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of Kafka's producer keeps its batches elsewhere", e);
    }
  }
}
