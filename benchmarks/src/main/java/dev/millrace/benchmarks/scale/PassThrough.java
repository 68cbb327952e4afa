package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.comparison.Peers;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Child;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.server.log.Logs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.KStream;

/** A Kafka Streams process that copies records exactly once, without even reading them. */
public final class PassThrough {
  private PassThrough() {}

  /** Starts it with the node's JVM options. Each hop but the last is to a repartition topic. */
  static Child start(Node node, String input, String output, int hops) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    node.process().jvmOptions().stream()
        .filter(option -> !option.contains("FlightRecording"))
        .forEach(command::add);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), PassThrough.class.getName()));
    String state = node.folder().resolve(output).toString();
    command.addAll(List.of(node.broker().address(), input, output, Integer.toString(hops), state));
    return new Child(new ProcessBuilder(command), node.folder().resolve(output + ".log"));
  }

  public static void main(String[] arguments) {
    Logs.silence();
    StreamsBuilder topology = new StreamsBuilder();
    KStream<byte[], byte[]> records = topology.stream(arguments[1]);
    for (int hop = 1; hop < Integer.parseInt(arguments[3]); hop++) {
      records = records.selectKey((key, value) -> value).repartition();
    }
    records.to(arguments[2]);

    Properties settings = new Properties();
    settings.putAll(Broker.clientSettings(arguments[0]));
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, arguments[2]);
    settings.put(StreamsConfig.STATE_DIR_CONFIG, arguments[4]);
    settings.put(StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
    settings.put(StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Peers.THREADS);
    settings.put(
        StreamsConfig.COMMIT_INTERVAL_MS_CONFIG,
        RuntimeSettings.DEFAULT_COMMIT_INTERVAL.toMillis());
    // As short as Millrace's. With the default, a commit could come late.
    settings.put(StreamsConfig.POLL_MS_CONFIG, 10);
    Peers.startStreams(topology.build(), settings);
  }
}
