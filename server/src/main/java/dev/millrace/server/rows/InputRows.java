package dev.millrace.server.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.connectors.record.RecordDecoder;
import dev.millrace.connectors.registry.RegistryException;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.runtime.KafkaMessages;
import dev.millrace.runtime.RecordHeaderNames;
import dev.millrace.server.problem.Problem;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;

/** Reads the records of an input topic as their stream does, for a client that follows it. */
public final class InputRows {
  private final RecordDecoder decoder;
  private final JsonEncoder json;
  private final boolean hasTimeColumn;

  public InputRows(Input input, SchemaRegistry registry) {
    decoder = new RecordDecoder(RecordLayout.of(input), registry);
    json = new JsonEncoder(input.schema());
    hasTimeColumn = input.timing().column() >= 0;
  }

  /**
   * The record as an output stream would hold it: the row in JSON, under the row's time. An
   * unreadable one holds the reason, and a heartbeat or a skipped tombstone gives none.
   */
  public Optional<ConsumerRecord<byte[], byte[]>> asOutput(ConsumerRecord<byte[], byte[]> record) {
    if (record.headers().lastHeader(RecordHeaderNames.CLOCK) != null
        || (record.value() == null && !decoder.takesTombstones())) {
      return Optional.empty();
    }
    try {
      Row row = decoder.decode(KafkaMessages.of(record));
      long millis = hasTimeColumn ? Micros.toMillis(row.time()) : record.timestamp();
      return Optional.of(with(record, millis, json.encode(row)));
    } catch (UnreadableException e) {
      return Optional.of(
          with(record, record.timestamp(), String.valueOf(e.getMessage()).getBytes(UTF_8)));
    } catch (RegistryException e) {
      throw new Problem(Problem.Kind.UNAVAILABLE, String.valueOf(e.getMessage()), e);
    }
  }

  private static ConsumerRecord<byte[], byte[]> with(
      ConsumerRecord<byte[], byte[]> record, long millis, byte[] value) {
    return new ConsumerRecord<>(
        record.topic(),
        record.partition(),
        record.offset(),
        millis,
        TimestampType.CREATE_TIME,
        ConsumerRecord.NULL_SIZE,
        value.length,
        record.key(),
        value,
        record.headers(),
        Optional.empty());
  }
}
