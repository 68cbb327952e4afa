package dev.millrace.server.kafka;

import dev.millrace.server.problem.Problem;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/** Checks the {@code kafka.*} settings. Kafka itself would ignore a misspelled one. */
final class KafkaSettings {
  /** In front of a key that only a plug-in of Kafka's clients knows. */
  private static final String UNCHECKED = "extra.";

  private static final String CLIENT_PREFIX =
      "^((main\\.|restore\\.|global\\.)?consumer|producer|admin)\\.";

  private KafkaSettings() {}

  /** The settings as Kafka's clients take them. Throws a Problem for a key that none knows. */
  static Map<String, Object> check(Map<String, String> settings) {
    Map<String, Object> checked = new HashMap<>();
    settings.forEach(
        (key, value) -> {
          if (key.startsWith(UNCHECKED)) {
            checked.put(key.substring(UNCHECKED.length()), value);
          } else if (isKnown(key) || isKnown(key.replaceFirst(CLIENT_PREFIX, ""))) {
            checked.put(key, value);
          } else {
            throw new Problem(
                Problem.Kind.WRONG,
                "unknown setting kafka.%s; if a plug-in of Kafka's reads it, write kafka.%s%s"
                    .formatted(key, UNCHECKED, key));
          }
        });
    return checked;
  }

  /** Why a client could not be made. The JAAS parser quotes what it stumbles over: the password. */
  static Problem refusal(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (Arrays.stream(cause.getStackTrace())
          .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"))) {
        return new Problem(
            Problem.Kind.WRONG,
            "kafka.sasl.jaas.config is malformed; it reads: "
                + "LOGIN_MODULE required username=\"...\" password=\"...\";");
      }
    }
    return new Problem(
        Problem.Kind.WRONG, "a kafka.* setting is wrong: " + Problem.rootMessage(failure), failure);
  }

  private static boolean isKnown(String key) {
    return key.startsWith(StreamsConfig.TOPIC_PREFIX)
        || key.startsWith("config.providers")
        || AdminClientConfig.configNames().contains(key)
        || ProducerConfig.configNames().contains(key)
        || ConsumerConfig.configNames().contains(key)
        || StreamsConfig.configDef().names().contains(key);
  }
}
