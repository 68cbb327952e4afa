package dev.millrace.benchmarks.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.RequestException;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Child;
import dev.millrace.benchmarks.kafka.Loader;
import dev.millrace.benchmarks.kafka.MillraceEngine;
import dev.millrace.runtime.KafkaCalls;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.NewTopic;

/** A {@code millrace server} that serves, and what can be seen of it from outside. */
final class Node implements AutoCloseable {
  private static final Pattern HISTOGRAM_TOTAL = Pattern.compile("(?m)^Total +\\d+ +(\\d+)");

  private final Broker broker;
  private final Path folder;
  private final MillraceEngine server;
  private int names;

  Node(Path launcher, Path folder, Broker broker, String javaOptions)
      throws IOException, InterruptedException {
    this.broker = broker;
    this.folder = folder;
    // Both processes listen before they serve, and a node soon gives up on a silent broker.
    KafkaCalls.await(broker.admin().listTopics().names());
    server = new MillraceEngine(launcher, folder, broker, List.of(javaOptions));
    Loader.await("the node to serve", this::serves);
  }

  Broker broker() {
    return broker;
  }

  Path folder() {
    return folder;
  }

  MillraceClient client() {
    return server.client();
  }

  Child process() {
    return server.process();
  }

  /** For a project or a topic. */
  String newName() {
    return folder.getFileName().toString() + ++names;
  }

  /** Returns when the broker knows the topic, which is later than the controller. */
  void createTopic(String name, int partitions) throws InterruptedException {
    var topic = new NewTopic(name, partitions, (short) 1).configs(Map.of("retention.ms", "-1"));
    KafkaCalls.await(broker.admin().createTopics(List.of(topic)).all());
    Loader.await(name, () -> KafkaCalls.await(broker.admin().listTopics().names()).contains(name));
  }

  /** The share of one core that it uses over the coming time. */
  double cpuShare(Duration time) throws InterruptedException {
    Duration before = process().cpuTime();
    long start = System.nanoTime();
    Thread.sleep(time.toMillis());
    return (double) process().cpuTime().minus(before).toNanos() / (System.nanoTime() - start);
  }

  /** What is left on its heap after a full collection, which this causes. */
  long liveBytes() throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String pid = Long.toString(process().process().pid());
    Process asking =
        new ProcessBuilder(jcmd, pid, "GC.class_histogram").redirectErrorStream(true).start();
    String answer = new String(asking.getInputStream().readAllBytes(), UTF_8);
    Matcher total = HISTOGRAM_TOTAL.matcher(answer);
    if (!total.find()) {
      throw process().failure("did not tell jcmd of its heap (" + answer + ")");
    }
    return Long.parseLong(total.group(1));
  }

  long diskBytes() {
    return bytesIn(folder.toFile());
  }

  @Override
  public void close() {
    server.close();
  }

  /** A file that a compaction deletes meanwhile counts as empty. */
  private static long bytesIn(File file) {
    File[] children = file.listFiles();
    return children == null
        ? file.length()
        : Arrays.stream(children).mapToLong(Node::bytesIn).sum();
  }

  private boolean serves() {
    process().requireAlive();
    try {
      return client().list().isEmpty();
    } catch (RequestException notYet) {
      return false;
    }
  }
}
