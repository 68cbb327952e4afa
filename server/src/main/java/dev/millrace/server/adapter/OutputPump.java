package dev.millrace.server.adapter;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.connectors.adapter.Offsets;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.adapter.RowWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Takes the committed rows of an output topic to an adapter, until it is stopped or fails. */
final class OutputPump {
  private static final int BATCH_ROWS = 5_000;
  private static final Duration POLL = Duration.ofMillis(100);
  private static final long NOTE_NANOS = Duration.ofSeconds(2).toNanos();

  private final Attachment attachment;
  private final Transactions transactions;
  private final Gauge gauge;
  private final JsonDecoder decoder;
  private final String topic;
  private Map<Integer, Long> offsets = new HashMap<>();

  OutputPump(Attachment attachment, Transactions transactions, Gauge gauge) {
    this.attachment = attachment;
    this.transactions = transactions;
    this.gauge = gauge;
    decoder = new JsonDecoder(attachment.schema());
    topic = attachment.sink().topic();
    gauge.rejected(transactions.progress().rejected());
  }

  void run(AdapterLog log, BooleanSupplier goesOn) throws IOException {
    try (RowWriter writer = attachment.openWriter(log.topic());
        Consumer<byte[], byte[]> consumer = consumer(log)) {
      String position = writer.resume(transactions.progress().position());
      offsets = Offsets.parse(position == null ? transactions.start() : position);
      seek(consumer);
      pump(consumer, writer, goesOn);
    } catch (OffsetOutOfRangeException e) {
      throw new RefusedByTargetException(
          "rows of the topic %s were deleted before they were written; raise its retention, and rename the adapter or change the statement's query to go on without them"
              .formatted(topic),
          e);
    }
    note(Offsets.format(offsets));
  }

  /**
   * Notes a position only one period after it was reached, so that what a writer with no
   * acknowledgements still had in its buffers when the node died is sent again.
   */
  private void pump(Consumer<byte[], byte[]> consumer, RowWriter writer, BooleanSupplier goesOn)
      throws IOException {
    String reached = Offsets.format(offsets);
    long reachedAt = System.nanoTime();
    while (goesOn.getAsBoolean()) {
      List<ConsumerRecord<byte[], byte[]>> records = TopicBatch.merge(consumer.poll(POLL));
      long lag = lag(consumer);
      gauge.behind(lag + records.size());
      write(records, writer);
      gauge.behind(lag);
      if (records.isEmpty() && isAtEnd(consumer)) {
        gauge.done(0);
      }
      if (System.nanoTime() - reachedAt > NOTE_NANOS) {
        note(reached);
        reached = Offsets.format(offsets);
        reachedAt = System.nanoTime();
      }
    }
  }

  /** A record that another producer has put in the topic is rejected between two batches. */
  private void write(List<ConsumerRecord<byte[], byte[]>> records, RowWriter writer)
      throws IOException {
    int from = 0;
    while (from < records.size()) {
      List<Row> rows = new ArrayList<>();
      String problem = decode(records.subList(from, records.size()), rows);
      if (!rows.isEmpty()) {
        TopicBatch batch =
            new TopicBatch(
                offsets,
                records.subList(from, from + rows.size()),
                rows,
                (record, detail) -> reject(record, Reason.EXPRESSION, detail));
        gauge.writing();
        writer.write(batch);
        gauge.done(rows.size());
        offsets = Offsets.parse(batch.position());
        from += rows.size();
      }
      if (from < records.size()) {
        ConsumerRecord<byte[], byte[]> foreign = records.get(from++);
        reject(foreign, Reason.UNREADABLE, problem);
        offsets.put(foreign.partition(), foreign.offset() + 1);
      }
    }
  }

  /** Adds rows up to the first record that is none, and says what is wrong with that. */
  private String decode(List<ConsumerRecord<byte[], byte[]>> records, List<Row> rows) {
    try {
      for (ConsumerRecord<byte[], byte[]> record : records) {
        Row row = decoder.decode(Objects.requireNonNullElse(record.value(), new byte[0]));
        row.setTime(record.timestamp() * Micros.PER_MILLI);
        rows.add(row);
      }
      return "";
    } catch (UnreadableException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private void reject(ConsumerRecord<byte[], byte[]> record, Reason reason, String detail) {
    Progress progress = transactions.progress();
    Map<Integer, Long> through = Offsets.parse(progress.rejectedThrough());
    if (record.offset() >= through.getOrDefault(record.partition(), 0L)) {
      through.put(record.partition(), record.offset() + 1);
      String position = ErrorStream.position(record.partition(), record.offset());
      transactions.sendError(
          ErrorStream.row(
              0, attachment.adapter().name(), position, reason, detail, record.value()));
      transactions.commit(progress.rejecting(Offsets.format(through)));
      gauge.rejected(transactions.progress().rejected());
    }
  }

  private void note(String position) {
    transactions.commit(transactions.progress().at(position, false));
  }

  private void seek(Consumer<byte[], byte[]> consumer) {
    List<TopicPartition> partitions = new ArrayList<>();
    for (int partition = transactions.partitionsOf(topic) - 1; partition >= 0; partition--) {
      partitions.add(new TopicPartition(topic, partition));
    }
    consumer.assign(partitions);
    partitions.forEach(each -> consumer.seek(each, offsets.getOrDefault(each.partition(), 0L)));
  }

  private static long lag(Consumer<byte[], byte[]> consumer) {
    return consumer.assignment().stream()
        .mapToLong(partition -> consumer.currentLag(partition).orElse(0))
        .sum();
  }

  /** Until the ends are known, an empty poll says nothing of a row that failed the last time. */
  private static boolean isAtEnd(Consumer<byte[], byte[]> consumer) {
    return consumer.assignment().stream()
        .allMatch(partition -> consumer.currentLag(partition).orElse(1) <= 0);
  }

  private static Consumer<byte[], byte[]> consumer(AdapterLog log) {
    Map<String, Object> settings = new HashMap<>(log.kafka().common());
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, BATCH_ROWS);
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) POLL.toMillis());
    return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }
}
