package dev.millrace.benchmarks.comparison;

import static java.util.stream.Collectors.joining;

import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Child;
import dev.millrace.runtime.RuntimeSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Flink SQL, in the process of {@code benchmarks/peers/flink}. Its sources stop at the input's end,
 * which closes the last windows and commits at once, as a heartbeat does for the other engines.
 *
 * <p>In a script, {@code ${reading}} and {@code ${writing}} stand for the options that all sources
 * and all sinks share, and {@code ${from}} for those that start a source at the job's first row.
 */
final class FlinkEngine implements Engine {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+)}");

  private final EngineName name;
  private final Path folder;
  private final String address;
  private final PeerProcess peer;

  FlinkEngine(EngineName name, List<String> jvmOptions, Path folder, Broker broker)
      throws IOException {
    this.name = name;
    this.folder = Files.createDirectory(folder.resolve(name.toString()));
    address = broker.address();
    Path home = Path.of(System.getProperty("millrace.home", ""));
    List<String> command = new ArrayList<>();
    command.add(home.resolve("benchmarks/peers/flink/start").toString());
    command.addAll(jvmOptions);
    command.add("-Djava.io.tmpdir=" + this.folder);
    peer = new PeerProcess(command, folder.resolve(name + ".log"));
  }

  @Override
  public void start(Job job) throws IOException {
    Map<String, Object> values = values(job);
    String script =
        PLACEHOLDER
            .matcher(Resources.text("/flink/settings.sql") + job.query().flinkSql())
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        Objects.requireNonNull(values.get(found.group(1)), found.group())
                            .toString()));
    peer.tell(Files.writeString(folder.resolve(job.name() + ".sql"), script).toString());
  }

  /** A bounded job has ended when {@link #start} returns. */
  @Override
  public boolean hasFinished(Job job, Duration quiet) {
    return true;
  }

  @Override
  public void stop(Job job) {}

  @Override
  public Child process() {
    return peer.child();
  }

  @Override
  public void close() {
    peer.child().close();
  }

  private Map<String, Object> values(Job job) {
    String kafka = "'properties.bootstrap.servers' = '" + address + "', ";
    return Map.of(
        "threads",
        Peers.THREADS,
        "commitMillis",
        Peers.COMMIT_MILLIS,
        "backend",
        name == EngineName.FLINK ? "hashmap" : "rocksdb",
        "stateBytes",
        RuntimeSettings.DEFAULT_CACHE_BYTES + RuntimeSettings.DEFAULT_ROCKSDB_BYTES,
        "checkpoints",
        folder.resolve("checkpoints").toUri(),
        "from",
        "'scan.startup.mode' = 'timestamp', 'scan.startup.timestamp-millis' = '%s'"
            .formatted(job.firstMilli()),
        "reading",
        kafka
            + "'properties.group.id' = '%s', ".formatted(job.name())
            + "'properties.isolation.level' = 'read_committed', "
            + "'scan.bounded.mode' = 'latest-offset', "
            + properties(Peers.CONSUMER_SETTINGS),
        "writing",
        kafka
            + "'topic' = '%s', ".formatted(job.outputTopic())
            + "'sink.delivery-guarantee' = 'exactly-once', "
            + "'sink.transactional-id-prefix' = '%s', ".formatted(job.name())
            + "'properties.transaction.timeout.ms' = '600000', "
            + properties(Peers.PRODUCER_SETTINGS));
  }

  private static String properties(Map<String, Object> settings) {
    return settings.entrySet().stream()
        .map(setting -> "'properties.%s' = '%s'".formatted(setting.getKey(), setting.getValue()))
        .collect(joining(", "));
  }
}
