package dev.millrace.api.query;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Somewhere that a query's rows go, beside its stream {@link Pipeline#RESULT}. */
public final class Sink {
  private final @Nullable String topic;

  /** The statements, given a name that no other sink of the query has. */
  private final UnaryOperator<String> statements;

  private Sink(@Nullable String topic, UnaryOperator<String> statements) {
    this.topic = topic;
    this.statements = statements;
  }

  /** A topic on the cluster's own Kafka, exactly once. A local run has none, and ignores it. */
  public static Sink kafka(String topic) {
    return new Sink(
        topic,
        name ->
            "CREATE OUTPUT STREAM %s PROPERTIES TOPIC = %s AS SELECT * FROM %s;"
                .formatted(name, Ccl.string(topic), Pipeline.RESULT));
  }

  /** A topic on another Kafka, whose brokers are {@code host:port,...}. */
  public static Sink kafka(String topic, String brokers) {
    return adapter("kafka", "TOPIC = " + Ccl.string(topic), "BROKERS = " + Ccl.string(brokers));
  }

  /** A file on the machine that runs the query, in the format of its extension. */
  public static Sink file(String path) {
    return adapter("file", "PATH = " + Ccl.string(path));
  }

  /** A ZeroMQ socket, which gets one JSON message for each row. */
  public static Sink zmq(String host, int port) {
    return adapter("zmq", "ENDPOINT = " + Ccl.string("tcp://" + host + ":" + port));
  }

  /** The standard output of the process that runs the query. */
  public static Sink print() {
    return adapter("print");
  }

  /** A PUBLIC window, for snapshot queries. */
  public static Sink window(String window, Keep keep) {
    String name = Ccl.name(window);
    return new Sink(
        null,
        unused ->
            "CREATE PUBLIC WINDOW %s %s;\nINSERT INTO %s SELECT * FROM %s;"
                .formatted(name, keep, name, Pipeline.RESULT));
  }

  /** The topic, if that is all there is to it. */
  @Nullable String topic() {
    return topic;
  }

  String statements(String name) {
    return statements.apply(name);
  }

  private static Sink adapter(String type, String... properties) {
    String settings = properties.length == 0 ? "" : " PROPERTIES " + String.join(", ", properties);
    return new Sink(
        null,
        name ->
            "ATTACH OUTPUT ADAPTER %s TYPE %s TO STREAM %s%s;"
                .formatted(name, type, Pipeline.RESULT, settings));
  }
}
