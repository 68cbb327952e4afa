package dev.millrace.runtime.streams;

import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * The producer of a stream thread, which that thread's tasks can find while a transaction is open.
 */
final class ThreadProducer extends KafkaProducer<byte[], byte[]> {
  private static final ThreadLocal<ThreadProducer> OF_THREAD = new ThreadLocal<>();

  private final OpenBatches batches;
  private boolean inTransaction;

  ThreadProducer(Map<String, Object> config) {
    super(config, new ByteArraySerializer(), new ByteArraySerializer());
    batches = new OpenBatches(this, config);
  }

  /** The producer on which the calling thread last began a transaction. */
  static @Nullable ThreadProducer ofThread() {
    return OF_THREAD.get();
  }

  boolean isInTransaction() {
    return inTransaction;
  }

  @Override
  public Future<RecordMetadata> send(
      ProducerRecord<byte[], byte[]> record, @Nullable Callback callback) {
    Future<RecordMetadata> result = batches.add(record, callback);
    if (result == null) {
      result = super.send(record, callback);
      // A record that is refused at once may be for a topic whose partitions cannot be had.
      if (!result.isDone()) {
        batches.refresh(record.topic());
      }
    }
    return result;
  }

  @Override
  public void beginTransaction() {
    super.beginTransaction();
    inTransaction = true;
    OF_THREAD.set(this);
  }

  @Override
  public void commitTransaction() {
    inTransaction = false;
    super.commitTransaction();
  }

  @Override
  public void abortTransaction() {
    inTransaction = false;
    super.abortTransaction();
  }
}
