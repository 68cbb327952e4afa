package dev.millrace.benchmarks.workloads;

import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.comparison.Peers;
import dev.millrace.benchmarks.kafka.Broker;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;

/** A workload in hand-written Kafka Streams, with every client setting that Millrace tunes. */
final class StreamsJob implements AutoCloseable {
  private final KafkaStreams streams;

  StreamsJob(Job job, String address, Path folder) {
    Properties settings = new Properties();
    settings.putAll(Broker.clientSettings(address));
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, job.name());
    settings.put(StreamsConfig.STATE_DIR_CONFIG, folder.toString());
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Peers.THREADS);
    settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, Peers.COMMIT_MILLIS);
    settings.put(
        StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, Runtime.getRuntime().maxMemory() / 4);
    // Below a poll's worth, Streams would pause the partition after every poll.
    settings.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 10_000);
    // A join needs the default, under which the listings are read before the later trades.
    if (job.query() != Workload.JOIN) {
      settings.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    }
    streams = Peers.startStreams(StreamsTopology.of(job), settings);
  }

  @Override
  public void close() {
    streams.close();
    streams.cleanUp();
  }
}
