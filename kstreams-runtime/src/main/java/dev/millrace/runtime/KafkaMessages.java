package dev.millrace.runtime;

import dev.millrace.connectors.record.Message;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/** Between Kafka's records and those that the formats know. */
public final class KafkaMessages {
  private KafkaMessages() {}

  public static Message of(ConsumerRecord<byte[], byte[]> record) {
    Map<String, byte[]> headers = new HashMap<>();
    for (Header header : record.headers()) {
      headers.compute(header.key(), (name, earlier) -> header.value());
    }
    return new Message(record.key(), record.value(), headers, Math.max(-1, record.timestamp()));
  }

  /** One without a key goes to the first partition, so that such records keep their order. */
  public static ProducerRecord<byte[], byte[]> toRecord(String topic, Message message) {
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            topic,
            message.key() == null ? 0 : null,
            message.millis() < 0 ? null : message.millis(),
            message.key(),
            message.value());
    message.headers().forEach((name, value) -> record.headers().add(name, value));
    return record;
  }
}
