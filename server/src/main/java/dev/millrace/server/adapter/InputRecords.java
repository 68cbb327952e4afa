package dev.millrace.server.adapter;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.DocumentEncoder;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.connectors.json.KeyEncoder;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.plan.Input;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records of an input topic from what an adapter has read. They are placed by the
 * stream's PARTITIONED BY, or else so that the rows of one source stay in their order.
 */
final class InputRecords {
  private final Input input;
  private final int partitions;
  private final JsonDecoder decoder;
  private final @Nullable KeyEncoder keys;
  private @Nullable DocumentEncoder encoder;

  InputRecords(Attachment attachment, int partitions) {
    this.partitions = partitions;
    input = attachment.input();
    decoder = attachment.decoder();
    keys =
        input.partitionedBy().isEmpty()
            ? null
            : new KeyEncoder(input.schema(), input.partitionedBy());
  }

  ProducerRecord<byte[], byte[]> of(Incoming.Values values) {
    if (encoder == null) {
      encoder = new DocumentEncoder(RecordLayout.of(input));
    }
    byte[] key = keys == null ? null : keys.encode(values.row());
    return new ProducerRecord<>(
        input.topic(), key == null ? 0 : null, key, encoder.encode(values.row()));
  }

  ProducerRecord<byte[], byte[]> of(Incoming.Encoded incoming) {
    byte[] key = incoming.partition() < 0 ? keyOf(incoming.value()) : null;
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            input.topic(),
            key == null ? Math.max(0, incoming.partition()) % partitions : null,
            key == null ? incoming.key() : key,
            incoming.value());
    incoming.headers().forEach(header -> record.headers().add(header.name(), header.value()));
    return record;
  }

  private byte @Nullable [] keyOf(byte @Nullable [] value) {
    try {
      return keys == null || value == null ? null : keys.encode(decoder.decode(value));
    } catch (UnreadableException e) {
      // The project rejects it, wherever it lands.
      return null;
    }
  }
}
