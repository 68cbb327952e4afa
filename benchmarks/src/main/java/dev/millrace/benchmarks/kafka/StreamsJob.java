package dev.millrace.benchmarks.kafka;

import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** A workload in hand-written Kafka Streams, with every client setting that Millrace tunes. */
final class StreamsJob implements AutoCloseable {
  static final Map<String, Object> CONSUMER_SETTINGS =
      Map.of(
          "max.poll.records", 5_000,
          "heartbeat.interval.ms", 250,
          "fetch.max.wait.ms", 50,
          "receive.buffer.bytes", -1);

  private static final Map<String, Object> PRODUCER_SETTINGS =
      Map.of("batch.size", 128 << 10, "buffer.memory", 64 << 20, "send.buffer.bytes", -1);

  /** What Millrace's comes to under a backlog. */
  private static final long COMMIT_MILLIS = 1_000;

  private final KafkaStreams streams;

  StreamsJob(Job job, String address, Path folder) {
    Properties settings = new Properties();
    settings.putAll(Broker.clientSettings(address));
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, job.name());
    settings.put(StreamsConfig.STATE_DIR_CONFIG, folder.toString());
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Peer.THREADS);
    settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, COMMIT_MILLIS);
    settings.put(
        StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, Runtime.getRuntime().maxMemory() / 4);
    // Below a poll's worth, Streams would pause the partition after every poll.
    settings.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 10_000);
    settings.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    CONSUMER_SETTINGS.forEach(
        (key, value) -> settings.put(StreamsConfig.consumerPrefix(key), value));
    PRODUCER_SETTINGS.forEach(
        (key, value) -> settings.put(StreamsConfig.producerPrefix(key), value));
    streams = new KafkaStreams(StreamsTopology.of(job), settings);
    streams.setUncaughtExceptionHandler(
        failure -> {
          System.err.println(failure + ", from " + failure.getCause());
          Runtime.getRuntime().halt(1);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    streams.start();
  }

  @Override
  public void close() {
    streams.close();
    streams.cleanUp();
  }
}
