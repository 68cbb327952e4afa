package dev.millrace.benchmarks.comparison;

import dev.millrace.runtime.RuntimeSettings;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** What every peer is given, so that it has all that a Millrace node has by default. */
public final class Peers {
  public static final int THREADS = RuntimeSettings.DEFAULT_THREADS;

  /** What Millrace's commit interval comes to under a backlog. */
  public static final long COMMIT_MILLIS = 1_000;

  public static final Map<String, Object> CONSUMER_SETTINGS =
      Map.of(
          "max.poll.records", 5_000,
          "heartbeat.interval.ms", 250,
          "fetch.max.wait.ms", 50,
          "receive.buffer.bytes", -1);

  public static final Map<String, Object> PRODUCER_SETTINGS =
      Map.of(
          "batch.size",
          128 << 10,
          "linger.ms",
          100,
          "buffer.memory",
          64 << 20,
          "send.buffer.bytes",
          -1);

  private Peers() {}

  /** Adds the client settings, and starts an application whose failure ends its process. */
  public static KafkaStreams startStreams(Topology topology, Properties settings) {
    CONSUMER_SETTINGS.forEach(
        (key, value) -> settings.put(StreamsConfig.consumerPrefix(key), value));
    PRODUCER_SETTINGS.forEach(
        (key, value) -> settings.put(StreamsConfig.producerPrefix(key), value));
    KafkaStreams streams = new KafkaStreams(topology, settings);
    streams.setUncaughtExceptionHandler(
        failure -> {
          System.err.println(failure + ", from " + failure.getCause());
          Runtime.getRuntime().halt(1);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    streams.start();
    return streams;
  }
}
