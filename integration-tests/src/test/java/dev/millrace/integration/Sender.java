package dev.millrace.integration;

import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A producer that fails the test, as it closes, if the broker did not take every record. */
final class Sender implements AutoCloseable {
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();

  Sender(KafkaProducer<byte[], byte[]> producer) {
    this.producer = producer;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  void send(ProducerRecord<byte[], byte[]> record) {
    producer.send(record, (sent, exception) -> failure.compareAndSet(null, exception));
  }

  void send(String topic, int partition, String json) {
    send(TestKafka.record(topic, partition, json));
  }

  void flush() {
    producer.flush();
  }

  @Override
  public void close() {
    producer.close();
    if (failure.get() != null) {
      throw new AssertionError("a record was not sent", failure.get());
    }
  }
}
