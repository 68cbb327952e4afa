package dev.millrace.connectors.adapter;

import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Endpoint;
import dev.millrace.model.adapter.RefusedByTargetException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/** The topic of a {@code kafka} adapter, and how to reach its brokers. */
final class KafkaTarget {
  static final int PATIENCE_MILLIS = 10_000;

  private final String topic;
  private final Map<String, Object> settings = new HashMap<>();
  private final int recordBytes;

  KafkaTarget(AdapterSetup setup, Surroundings host) throws IOException {
    topic = setup.require("TOPIC");
    recordBytes = host.recordBytes();
    if (!topic.matches("[A-Za-z0-9._-]{1,249}") || topic.matches("\\.\\.?")) {
      throw new RefusedByTargetException(
          "Kafka would not take the TOPIC '%s'; use ASCII letters, digits, dots, underscores and hyphens"
              .formatted(topic));
    }
    String brokers = setup.get("BROKERS");
    if (brokers != null) {
      // The node's own credentials are never offered to brokers that a program names.
      settings.putAll(host.otherKafka());
      settings.put(
          CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG,
          Endpoint.parseAll(brokers).stream()
              .map(Endpoint::toString)
              .collect(Collectors.joining(",")));
    } else if (host.ownKafka().isEmpty()) {
      throw new RefusedByTargetException(
          "there is no Kafka here to default to; add BROKERS = 'host:port'");
    } else {
      settings.putAll(host.ownKafka());
    }
  }

  String topic() {
    return topic;
  }

  int recordBytes() {
    return recordBytes;
  }

  Map<String, Object> settings(Map<String, Object> more) {
    Map<String, Object> all = new HashMap<>(settings);
    all.putAll(more);
    return all;
  }

  IOException failure(KafkaException e) {
    Object brokers = settings.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
    return new IOException(
        e instanceof TimeoutException
            ? "cannot reach the topic %s at %s: no answer".formatted(topic, brokers)
            : "topic %s at %s: %s".formatted(topic, brokers, Attachment.why(e)),
        e);
  }
}
