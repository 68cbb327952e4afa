package dev.millrace.server.rejected;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.record.Message;
import dev.millrace.connectors.record.RecordDecoder;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Origin;
import dev.millrace.runtime.KafkaMessages;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RecordHeaderNames;
import dev.millrace.server.kafka.KafkaClients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Appends rejected records to their partitions again, each once. A record and the mark that it was
 * resubmitted share a transaction, whose id fences any other resubmission of the project.
 */
public final class Resubmission {
  private static final int BATCH_RECORDS = 2_000;
  private static final int BATCH_BYTES = 16 << 20;

  /**
   * What became of the records.
   *
   * @param unreadable left, since the stream still cannot read them
   * @param gone left, since neither their topic nor the error stream has all of them
   * @param firstProblem the stream, position and fault of one that is still unreadable
   */
  public record Outcome(
      long resubmitted, long unreadable, long gone, @Nullable String firstProblem) {}

  private record Target(Input input, RecordDecoder decoder) {}

  private final KafkaClients kafka;
  private final ErrorLog log;
  private final int recordBytes;
  private final Map<String, Target> targets = new HashMap<>();
  private final List<Rejection> batch = new ArrayList<>();
  private long batchBytes;
  private long resubmitted;
  private long unreadable;
  private long gone;
  private @Nullable String firstProblem;

  public Resubmission(
      KafkaClients kafka,
      ErrorLog log,
      List<Input> inputs,
      SchemaRegistry registry,
      int recordBytes) {
    this.kafka = kafka;
    this.log = log;
    this.recordBytes = recordBytes;
    for (Input input : inputs) {
      targets.put(
          input.name(), new Target(input, new RecordDecoder(RecordLayout.of(input), registry)));
    }
  }

  public Outcome run(Rejection.Filter filter) {
    kafka.ensureCompacted(log.marksTopic(), Map.of());
    Producer<byte[], byte[]> producer = producer();
    try (Originals originals = new Originals(kafka.consumer())) {
      // First, so that no other resubmission can add to the marks once they have been read.
      producer.initTransactions();
      Set<String> done = log.resubmitted();
      log.forEach(
          filter,
          done,
          row -> {
            if (row.ofRecord() && targets.containsKey(row.source())) {
              done.add(row.identity());
              batch.add(row);
              batchBytes += ErrorLog.weight(row);
              if (batch.size() == BATCH_RECORDS || batchBytes > BATCH_BYTES) {
                sendBatch(producer, originals);
              }
            }
          });
      sendBatch(producer, originals);
    } finally {
      producer.close(Duration.ofSeconds(2));
    }
    return new Outcome(resubmitted, unreadable, gone, firstProblem);
  }

  private void sendBatch(Producer<byte[], byte[]> producer, Originals originals) {
    batch.sort(
        Comparator.comparing(Rejection::source)
            .thenComparingInt(Rejection::partition)
            .thenComparingLong(Rejection::offset));
    // An open transaction holds the project's input back, so all the reading comes before it.
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (Rejection row : batch) {
      ProducerRecord<byte[], byte[]> copy = copy(row, originals);
      if (copy != null) {
        records.add(copy);
        records.add(
            new ProducerRecord<>(log.marksTopic(), row.identity().getBytes(UTF_8), new byte[0]));
      }
    }
    producer.beginTransaction();
    for (ProducerRecord<byte[], byte[]> record : records) {
      var unused = producer.send(record);
    }
    producer.commitTransaction();
    resubmitted += records.size() / 2;
    batch.clear();
    batchBytes = 0;
  }

  private @Nullable ProducerRecord<byte[], byte[]> copy(Rejection row, Originals originals) {
    Target target = Objects.requireNonNull(targets.get(row.source()));
    String topic = target.input().topic();
    ConsumerRecord<byte[], byte[]> original =
        originals.at(new TopicPartition(topic, row.partition()), row.offset());
    if (original == null) {
      if (row.payload() == null || !target.decoder().readsOnlyValue()) {
        gone++;
        return null;
      }
      return readable(row, target, Message.of(row.payload()))
          ? new ProducerRecord<>(topic, row.partition(), null, row.payload())
          : null;
    }
    boolean heartbeat = original.headers().lastHeader(RecordHeaderNames.CLOCK) != null;
    if (!heartbeat && !readable(row, target, KafkaMessages.of(original))) {
      return null;
    }
    // It arrives now, unless its timestamp is data.
    boolean keepsTime =
        original.timestamp() >= 0
            && target.input().origins().stream()
                .anyMatch(origin -> origin.part() == Origin.Part.TIMESTAMP);
    return new ProducerRecord<>(
        topic,
        row.partition(),
        keepsTime ? original.timestamp() : null,
        original.key(),
        original.value(),
        original.headers());
  }

  private boolean readable(Rejection row, Target target, Message message) {
    try {
      if (message.value() != null && message.value().length > recordBytes) {
        throw new UnreadableException("it is larger than the limit record-bytes");
      }
      target.decoder().decode(message);
      return true;
    } catch (UnreadableException e) {
      if (unreadable++ == 0) {
        firstProblem = row.source() + " " + row.position() + ": " + e.getMessage();
      }
      return false;
    }
  }

  private Producer<byte[], byte[]> producer() {
    Map<String, Object> settings = new HashMap<>(kafka.common());
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, log.marksTopic());
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, ProjectTopics.batchBytes(recordBytes));
    settings.put(
        ProducerConfig.BUFFER_MEMORY_CONFIG, ProjectTopics.batchBytes(recordBytes) + (32L << 20));
    return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }
}
