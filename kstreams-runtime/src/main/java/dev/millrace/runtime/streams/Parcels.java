package dev.millrace.runtime.streams;

import dev.millrace.engine.task.Handover;
import dev.millrace.engine.time.Moment;
import dev.millrace.runtime.Beginning;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.TopicException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Carries what new operators start from over a topic of one partition, whose offsets number the
 * parcels. The topic is whole before the catalog names it.
 */
public final class Parcels implements Handover, AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);

  private final Beginning beginning;
  private final RuntimeSettings settings;
  private final TopicPartition partition;
  private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;

  /** For one task, which reads them in order. */
  Parcels(Beginning beginning, RuntimeSettings settings) {
    this.beginning = beginning;
    this.settings = settings;
    partition = new TopicPartition(beginning.parcelTopic(), 0);
  }

  /** Creates a topic, has {@code packing} fill it, and says how many parcels it holds. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  static long write(
      String topic, Admin admin, RuntimeSettings settings, Consumer<Consumer<byte[]>> packing) {
    String largest = Integer.toString(StreamsProperties.LARGEST_RECORD);
    Map<String, String> kept =
        Map.of(
            TopicConfig.RETENTION_MS_CONFIG,
            "-1",
            TopicConfig.RETENTION_BYTES_CONFIG,
            "-1",
            TopicConfig.CLEANUP_POLICY_CONFIG,
            TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
            largest);
    KafkaCalls.await(
        admin
            .createTopics(
                List.of(new NewTopic(topic, Optional.of(1), Optional.empty()).configs(kept)))
            .all());
    Map<String, Object> properties = new HashMap<>(settings.kafka());
    properties.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, largest);
    properties.put(ProducerConfig.BUFFER_MEMORY_CONFIG, largest);
    properties.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
    properties.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    AtomicLong count = new AtomicLong();
    AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    try (var producer =
        new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
      packing.accept(
          parcel -> {
            count.incrementAndGet();
            producer.send(
                new ProducerRecord<>(topic, 0, null, parcel),
                (sent, e) -> failure.compareAndSet(null, e));
          });
      producer.flush();
      if (failure.get() != null) {
        throw new KafkaException(failure.get());
      }
      return count.get();
    } catch (RuntimeException e) {
      admin.deleteTopics(List.of(topic));
      throw e;
    }
  }

  @Override
  public Moment cut() {
    return beginning.cut();
  }

  @Override
  public long parcels() {
    return beginning.parcels();
  }

  @Override
  public byte @Nullable [] parcel(long index) {
    if (consumer == null) {
      Map<String, Object> properties = new HashMap<>(settings.kafka());
      properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
      properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
      consumer =
          new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
      consumer.assign(List.of(partition));
      consumer.seek(partition, index);
    }
    if (fetched.isEmpty()) {
      consumer.poll(POLL).forEach(fetched::add);
    }
    ConsumerRecord<byte[], byte[]> next = fetched.poll();
    if (next == null) {
      return null;
    }
    if (next.offset() != index) {
      throw new TopicException(
          "the topic %s has lost rows that the last redeploy handed over; drop the project and deploy it again"
              .formatted(partition.topic()));
    }
    if (index + 1 == parcels()) {
      close();
    }
    return next.value();
  }

  @Override
  public void close() {
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
      consumer = null;
    }
  }
}
