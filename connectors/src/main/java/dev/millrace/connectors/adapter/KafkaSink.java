package dev.millrace.connectors.adapter;

import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.connectors.json.KeyEncoder;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.adapter.RowWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * The {@code kafka} output adapter. On a node each batch is a transaction, which also commits the
 * position as the metadata of a consumer group's offset. That needs no topic of ours on the
 * target's brokers, and the transactional id fences an earlier writer.
 */
final class KafkaSink implements RowWriter {
  private final KafkaTarget target;
  private final boolean transactional;
  private final String group;
  private final TopicPartition anchor;
  private final JsonEncoder values;
  private final @Nullable KeyEncoder keys;
  private final Producer<byte[], byte[]> producer;

  KafkaSink(AdapterSetup setup, KafkaTarget target, List<Integer> key) throws IOException {
    this.target = target;
    transactional = setup.deployed();
    group = setup.id() + "-target";
    anchor = new TopicPartition(target.topic(), 0);
    values = new JsonEncoder(setup.schema());
    keys = key.isEmpty() ? null : new KeyEncoder(setup.schema(), key);
    Map<String, Object> own = new HashMap<>();
    own.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 3 * KafkaTarget.PATIENCE_MILLIS);
    own.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, target.recordBytes() + (1 << 20));
    if (transactional) {
      own.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, group);
    }
    try {
      producer =
          new KafkaProducer<>(
              target.settings(own), new ByteArraySerializer(), new ByteArraySerializer());
    } catch (KafkaException e) {
      throw target.failure(e);
    }
  }

  @Override
  public @Nullable String resume(@Nullable String noted) throws IOException {
    try (Admin admin =
        Admin.create(
            target.settings(
                Map.of(
                    AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, KafkaTarget.PATIENCE_MILLIS,
                    AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, KafkaTarget.PATIENCE_MILLIS)))) {
      createIfMissing(admin);
      if (!transactional) {
        return noted;
      }
      producer.initTransactions();
      var stable = new ListConsumerGroupOffsetsOptions().requireStable(true);
      OffsetAndMetadata stored =
          await(admin.listConsumerGroupOffsets(group, stable).partitionsToOffsetAndMetadata())
              .get(anchor);
      // The brokers forget the offset after days without a row, long after the host has noted it.
      return stored == null ? noted : stored.metadata();
    } catch (KafkaException e) {
      throw target.failure(e);
    }
  }

  @Override
  @SuppressWarnings("removal") // The group has no consumer to take its metadata from.
  public void write(Batch batch) throws IOException {
    try {
      if (transactional) {
        producer.beginTransaction();
      }
      List<? extends Future<?>> sent = batch.rows().stream().map(this::send).toList();
      producer.flush();
      sent.forEach(KafkaSink::await);
      if (transactional) {
        producer.sendOffsetsToTransaction(
            Map.of(anchor, new OffsetAndMetadata(0, batch.position())),
            new ConsumerGroupMetadata(group));
        producer.commitTransaction();
      }
    } catch (KafkaException e) {
      throw target.failure(e);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(2));
  }

  /** Rows without a key share a partition, and so stay in order. */
  private Future<?> send(Row row) {
    return producer.send(
        new ProducerRecord<>(
            target.topic(),
            keys == null ? Integer.valueOf(0) : null,
            Math.max(0, Micros.toMillis(row.time())),
            keys == null ? null : keys.encode(row),
            values.encode(row)));
  }

  /** As for every topic that Millrace creates, a backfill's old timestamps must not age it. */
  private void createIfMissing(Admin admin) {
    try {
      await(admin.describeTopics(List.of(target.topic())).allTopicNames());
    } catch (UnknownTopicOrPartitionException missing) {
      NewTopic topic =
          new NewTopic(target.topic(), Optional.empty(), Optional.empty())
              .configs(
                  Map.of(
                      TopicConfig.RETENTION_MS_CONFIG, "-1",
                      TopicConfig.RETENTION_BYTES_CONFIG, Long.toString(10L << 30),
                      TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                          Integer.toString(target.recordBytes() + (1 << 20))));
      try {
        await(admin.createTopics(List.of(topic)).all());
      } catch (TopicExistsException meanwhile) {
        // Someone else has created it.
      }
    }
  }

  private static <T> T await(Future<T> call) {
    try {
      return call.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
    }
  }
}
