package dev.millrace.benchmarks.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.runtime.RecordHeaderNames;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Creates a topic and fills it, before any engine reads it. All is there once this is closed. */
public final class Backlog implements AutoCloseable {
  private final String topic;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();

  public Backlog(Broker broker, String topic) {
    this.topic = topic;
    broker.createTopic(topic);
    Map<String, Object> settings = Broker.clientSettings(broker.address());
    settings.putAll(Peers.PRODUCER_SETTINGS);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Adds a record to the partition of its key. */
  public void add(long milli, String key, byte[] value) {
    send(new ProducerRecord<>(topic, null, milli, key.getBytes(UTF_8), value));
  }

  /** Adds a record without a key. */
  public void add(long milli, int partition, byte[] value) {
    send(new ProducerRecord<>(topic, partition, milli, null, value));
  }

  /** Ends each partition with a heartbeat. */
  public void end(long milli) {
    byte[] clock = Instant.ofEpochMilli(milli).toString().getBytes(UTF_8);
    for (int partition = 0; partition < Broker.PARTITIONS; partition++) {
      var heartbeat = new ProducerRecord<byte[], byte[]>(topic, partition, milli, null, null);
      heartbeat.headers().add(RecordHeaderNames.CLOCK, clock);
      send(heartbeat);
    }
  }

  @Override
  public void close() {
    producer.close();
    if (failure.get() != null) {
      throw new KafkaException("topic " + topic + " could not be loaded", failure.get());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  private void send(ProducerRecord<byte[], byte[]> record) {
    producer.send(record, (sent, exception) -> failure.compareAndSet(null, exception));
  }
}
