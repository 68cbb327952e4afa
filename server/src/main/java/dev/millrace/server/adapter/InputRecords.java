package dev.millrace.server.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.UnwritableException;
import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.connectors.adapter.IncomingRecords;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.DocumentEncoder;
import dev.millrace.connectors.json.KeyEncoder;
import dev.millrace.connectors.record.InputEncoder;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.plan.Input;
import dev.millrace.runtime.KafkaMessages;
import dev.millrace.runtime.RecordHeaderNames;
import java.io.IOException;
import java.util.Objects;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records of an input topic from what an adapter has read. They are placed by the
 * stream's PARTITIONED BY, or else so that the rows of one source stay in their order.
 */
final class InputRecords {
  private final Attachment attachment;
  private final Input input;
  private final int partitions;
  private final IncomingRecords decoder;
  private final @Nullable KeyEncoder keys;

  // Made for the first row, since a source of whole records has no use for them.
  private @Nullable InputEncoder records;
  private @Nullable DocumentEncoder documents;

  InputRecords(Attachment attachment, int partitions) {
    this.attachment = attachment;
    this.partitions = partitions;
    input = attachment.input();
    decoder = new IncomingRecords(attachment);
    keys =
        input.partitionedBy().isEmpty()
            ? null
            : new KeyEncoder(input.schema(), input.partitionedBy());
  }

  ProducerRecord<byte[], byte[]> of(Incoming incoming) throws IOException {
    if (incoming instanceof Incoming.Values values) {
      InputEncoder encoder = encoder();
      try {
        return KafkaMessages.toRecord(input.topic(), encoder.encode(json(values)));
      } catch (UnreadableException | UnwritableException e) {
        return unreadable(values.place(), String.valueOf(e.getMessage()), values.bytes());
      }
    }
    return incoming instanceof Incoming.Unreadable fault
        ? unreadable(fault.place(), fault.detail(), fault.bytes())
        : passedOn((Incoming.Encoded) incoming);
  }

  private InputEncoder encoder() throws IOException {
    if (records == null) {
      try {
        records = new InputEncoder(input, attachment.host().registry());
        documents = new DocumentEncoder(RecordLayout.of(input));
      } catch (UnwritableException e) {
        throw new RefusedByTargetException(String.valueOf(e.getMessage()), e);
      } catch (IllegalArgumentException overlappingPaths) {
        documents = null;
      }
    }
    return Objects.requireNonNull(records);
  }

  /** Where one PATH lies inside another, only the document that a row came from gives that row. */
  private byte[] json(Incoming.Values values) {
    return documents != null
        ? documents.encode(values.row())
        : Objects.requireNonNullElse(values.bytes(), new byte[0]);
  }

  /** It goes through the project, which counts it and applies the stream's ON ERROR. */
  private ProducerRecord<byte[], byte[]> unreadable(
      String place, String detail, byte @Nullable [] bytes) {
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(input.topic(), 0, null, bytes);
    record.headers().add(RecordHeaderNames.UNREADABLE, (place + ": " + detail).getBytes(UTF_8));
    return record;
  }

  private ProducerRecord<byte[], byte[]> passedOn(Incoming.Encoded incoming) {
    int partition = Math.max(0, incoming.partition()) % partitions;
    if (incoming.partition() < 0
        && keys != null
        && decoder.decode(incoming) instanceof Incoming.Values values) {
      // As Kafka places that key, though the record keeps its own.
      partition = Utils.toPositive(Utils.murmur2(keys.encode(values.row()))) % partitions;
    }
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            input.topic(),
            partition,
            incoming.millis() < 0 ? null : incoming.millis(),
            incoming.key(),
            incoming.value());
    incoming.headers().forEach(header -> record.headers().add(header.name(), header.value()));
    return record;
  }
}
