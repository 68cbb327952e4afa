package dev.millrace.connectors.adapter;

import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.adapter.RowReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** The {@code kafka} input adapter: the committed records of a topic, as they are. */
final class KafkaSource implements RowReader {
  private static final long LOOK_FOR_PARTITIONS_NANOS = Duration.ofSeconds(30).toNanos();

  private final KafkaTarget target;
  private final Map<Integer, Long> offsets;
  private final Consumer<byte[], byte[]> consumer;
  private Iterator<ConsumerRecord<byte[], byte[]>> polled = Collections.emptyIterator();
  private long lookedAt;

  KafkaSource(AdapterSetup setup, KafkaTarget target, @Nullable String position)
      throws IOException {
    this.target = target;
    offsets = Offsets.parse(position);
    try {
      consumer =
          new KafkaConsumer<>(
              target.settings(
                  Map.of(
                      ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                      "read_committed",
                      ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                      "none",
                      ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                      false,
                      ConsumerConfig.METADATA_MAX_AGE_CONFIG,
                      30_000,
                      ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                      KafkaTarget.PATIENCE_MILLIS)),
              new ByteArrayDeserializer(),
              new ByteArrayDeserializer());
    } catch (KafkaException e) {
      throw target.failure(e);
    }
    try {
      assign(position == null && setup.get("START", "earliest").equals("latest"));
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  @Override
  public @Nullable Incoming next(Duration patience) throws IOException {
    if (!polled.hasNext()) {
      poll(patience);
    }
    if (!polled.hasNext()) {
      return null;
    }
    ConsumerRecord<byte[], byte[]> record = polled.next();
    offsets.put(record.partition(), record.offset() + 1);
    String place = "%s %d:%d".formatted(record.topic(), record.partition(), record.offset());
    if (record.serializedValueSize() > target.recordBytes()) {
      return new Incoming.Unreadable(
          place,
          "the record has %d bytes, and the limit record-bytes is %d"
              .formatted(record.serializedValueSize(), target.recordBytes()),
          null);
    }
    return new Incoming.Encoded(
        place,
        record.partition(),
        record.timestamp(),
        record.key(),
        record.value(),
        Arrays.stream(record.headers().toArray())
            .map(header -> new Incoming.Header(header.key(), header.value()))
            .toList());
  }

  @Override
  public String position() {
    return Offsets.format(offsets);
  }

  @Override
  public void close() {
    consumer.close();
  }

  private void poll(Duration patience) throws IOException {
    if (System.nanoTime() - lookedAt > LOOK_FOR_PARTITIONS_NANOS) {
      assign(false);
    }
    try {
      polled = consumer.poll(patience).iterator();
    } catch (OffsetOutOfRangeException e) {
      throw new RefusedByTargetException(
          "records of %s were deleted before they were read; give the adapter a new name to go on without them"
              .formatted(target.topic()),
          e);
    } catch (KafkaException e) {
      throw target.failure(e);
    }
  }

  /** Takes in every partition. Asking for their ends also notices brokers that have gone. */
  private void assign(boolean fromEnd) throws IOException {
    try {
      List<TopicPartition> partitions =
          consumer.partitionsFor(target.topic()).stream()
              .map(partition -> new TopicPartition(target.topic(), partition.partition()))
              .toList();
      if (partitions.isEmpty()) {
        throw new RefusedByTargetException("there is no topic " + target.topic());
      }
      consumer.assign(partitions);
      (fromEnd ? consumer.endOffsets(partitions) : consumer.beginningOffsets(partitions))
          .forEach(
              (partition, start) ->
                  consumer.seek(
                      partition, offsets.computeIfAbsent(partition.partition(), absent -> start)));
    } catch (KafkaException e) {
      throw target.failure(e);
    }
    lookedAt = System.nanoTime();
  }
}
