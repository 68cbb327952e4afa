package dev.millrace.integration.chaos;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.RequestException;
import dev.millrace.cli.Main;
import dev.millrace.runtime.KafkaCalls;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.KafkaException;

/** Three brokers and three nodes, each in a process of its own on loopback. */
final class Rig implements AutoCloseable {
  static final int SIZE = 3;
  static final int PARTITIONS = 2;

  final List<Jvm> brokers = new ArrayList<>();
  final List<Jvm> nodes = new ArrayList<>();
  final List<MillraceClient> clients = new ArrayList<>();

  private final Path folder;
  private final String kafka;
  private final Admin admin;

  Rig(Path folder) throws IOException {
    this.folder = folder;
    List<String> ports = Jvm.freePorts(3 * SIZE).stream().map(String::valueOf).toList();
    kafka =
        ports.stream()
            .limit(SIZE)
            .map(port -> "127.0.0.1:" + port)
            .collect(Collectors.joining(","));
    // Few commits and polls, since seven processes share the machine.
    Path settings =
        Files.writeString(
            folder.resolve("node.properties"),
            "threads=1\ncommit-millis=1000\nmemory-bytes=128MB\nkafka.consumer.fetch.max.wait.ms=500\npartitions="
                + PARTITIONS);
    for (int i = 0; i < SIZE; i++) {
      Stream<String> own = Stream.of(folder.resolve("broker" + i).toString(), "" + i);
      brokers.add(
          new Jvm(
              folder.resolve("broker" + i + ".out"),
              ReplicatedBroker.class,
              Stream.concat(own, ports.stream()).toArray(String[]::new)));
      String listen = "127.0.0.1:" + ports.get(2 * SIZE + i);
      nodes.add(
          new Jvm(
              folder.resolve("node" + i + ".out"),
              Main.class,
              "server",
              "--kafka=" + kafka,
              "--listen=" + listen,
              "--dir=" + folder.resolve("node" + i),
              "--config=" + settings));
      clients.add(new MillraceClient(URI.create("http://" + listen)));
    }
    admin = Admin.create(clientSettings());
  }

  Map<String, Object> clientSettings() {
    return new HashMap<>(Map.of("bootstrap.servers", kafka));
  }

  Path stateOf(int node) {
    return folder.resolve("node" + node).resolve("state");
  }

  /** Starts whatever is not running, and waits until it serves and Kafka has all its copies. */
  void mend() throws IOException, InterruptedException {
    for (Jvm broker : brokers) {
      if (!broker.isAlive()) {
        broker.start();
      }
    }
    await("the brokers", this::brokersAreWhole);
    await(
        "the nodes",
        () -> {
          for (Jvm node : nodes) {
            if (!node.isAlive()) {
              node.start();
            }
          }
          return clients.stream().allMatch(client -> client.list() != null);
        });
  }

  /** Waits for what must happen, through any trouble in reaching a node or Kafka. */
  static void await(String what, Callable<Boolean> happened) throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofMinutes(5).toNanos();
    Exception trouble = null;
    while (System.nanoTime() - deadline < 0) {
      try {
        if (happened.call()) {
          return;
        }
      } catch (RequestException | KafkaException e) {
        trouble = e;
      } catch (Exception e) {
        throw new AssertionError("while waiting for " + what, e);
      }
      Thread.sleep(500);
    }
    throw new AssertionError("waited in vain for " + what, trouble);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    nodes.forEach(Jvm::close);
    brokers.forEach(Jvm::close);
  }

  private boolean brokersAreWhole() {
    Set<String> topics =
        KafkaCalls.await(admin.listTopics(new ListTopicsOptions().listInternal(true)).names());
    return KafkaCalls.await(admin.describeCluster().nodes()).size() == SIZE
        && KafkaCalls.await(admin.describeTopics(topics).allTopicNames()).values().stream()
            .flatMap(topic -> topic.partitions().stream())
            .allMatch(partition -> partition.isr().size() == SIZE);
  }
}
