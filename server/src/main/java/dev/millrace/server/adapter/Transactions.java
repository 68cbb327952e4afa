package dev.millrace.server.adapter;

import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.runtime.ProjectTopics;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Commits an adapter's records together with its progress. To open it is to fence whoever had the
 * adapter before, on any node.
 */
final class Transactions implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 20_000;

  private final AdapterLog log;
  private final String errorTopic;
  private final JsonEncoder errors = new JsonEncoder(ErrorStream.SCHEMA);
  private final Producer<byte[], byte[]> producer;
  private final @Nullable String start;
  private Progress progress;
  private boolean open;

  Transactions(AdapterLog log, String errorTopic, int recordBytes) throws IOException {
    this.log = log;
    this.errorTopic = errorTopic;
    int batchBytes = ProjectTopics.batchBytes(recordBytes);
    Map<String, Object> settings = new HashMap<>(log.kafka().common());
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, log.topic());
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, TIMEOUT_MILLIS);
    settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT_MILLIS);
    settings.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10);
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, batchBytes);
    settings.put(ProducerConfig.BUFFER_MEMORY_CONFIG, batchBytes + (8L << 20));
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    try {
      producer.initTransactions();
      Map<String, Progress> stored = log.read();
      progress = stored.getOrDefault(AdapterLog.PROGRESS, Progress.NONE);
      start = stored.getOrDefault(AdapterLog.START, Progress.NONE).position();
    } catch (IOException | RuntimeException e) {
      producer.close(Duration.ZERO);
      throw e;
    }
  }

  /** As of the last commit. */
  Progress progress() {
    return progress;
  }

  /** Where an output adapter's first row is. */
  @Nullable String start() {
    return start;
  }

  int partitionsOf(String topic) {
    return producer.partitionsFor(topic).size();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A record that fails makes the commit fail.
  void send(ProducerRecord<byte[], byte[]> record) {
    if (!open) {
      producer.beginTransaction();
      open = true;
    }
    producer.send(record);
  }

  void sendError(Row error) {
    send(new ProducerRecord<>(errorTopic, 0, null, errors.encode(error)));
  }

  /** Commits what has been sent, if there is anything or the progress is new. */
  void commit(Progress reached) {
    if (open || !reached.equals(progress)) {
      send(log.record(AdapterLog.PROGRESS, reached));
      producer.commitTransaction();
      open = false;
      progress = reached;
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(1));
  }
}
