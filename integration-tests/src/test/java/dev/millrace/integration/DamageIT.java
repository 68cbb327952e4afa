package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DeployRequest;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.folder.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.common.Cluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damage to a node's disk, its threads or a project's topics ends in recovery or a clear stop. */
class DamageIT {
  private static final TestKafka KAFKA = TestKafka.shared();

  /** Each result counts all the rows of its key so far, on both sides of an exchange. */
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (k STRING, pad STRING);
      INSERT INTO Counts SELECT k, COUNT(*) AS n FROM S GROUP BY k;
      CREATE PUBLIC WINDOW W SCHEMA (k STRING, pad STRING) KEEP ALL;
      INSERT INTO W SELECT k, pad FROM S;
      """;

  @TempDir Path folder;
  private final String name = TestKafka.uniqueName("damage");
  private String id = "";
  private int sent;

  /** Fails the first record that it is to place, and with it a stream thread. */
  public static final class FailsOnce implements Partitioner {
    static final AtomicBoolean FAILED = new AtomicBoolean();

    @Override
    public int partition(
        String topic,
        Object key,
        byte[] keyBytes,
        Object value,
        byte[] valueBytes,
        Cluster cluster) {
      if (!FAILED.getAndSet(true)) {
        throw new IllegalStateException("a passing fault");
      }
      return 0;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  @Test
  void aFailedThreadIsReplaced() throws InterruptedException {
    try (TestProject project =
        new TestProject(
            PROGRAM,
            folder,
            Map.of(
                "producer.partitioner.class",
                FailsOnce.class,
                "main.consumer.session.timeout.ms",
                6_000))) {
      try (Sender sender = KAFKA.sender()) {
        IntStream.range(0, 8)
            .forEach(row -> sender.send(project.inputTopic(), row % 4, "{\"k\":\"a\"}"));
      }
      project.start();

      assertThat(project.status().warnings())
          .singleElement()
          .asString()
          .contains("was replaced: a passing fault");
      assertThat(KAFKA.rows(project.outputTopic("Counts"))).isEqualTo(counts(8));
    }
  }

  @Test
  void aCorruptStateFolderAndAFailingDiskAreRebuiltFromKafka() throws Exception {
    try (TestCluster cluster = deployed()) {
      cluster.stop("a");
      Path state = cluster.stateFolder("a", id);
      List<Path> tables =
          files(state).stream().filter(file -> file.toString().endsWith(".sst")).toList();
      assertThat(tables).isNotEmpty();
      for (Path table : tables) {
        byte[] bytes = Files.readAllBytes(table);
        Arrays.fill(bytes, 0, bytes.length / 2, (byte) 7);
        Files.write(table, bytes);
      }
      cluster.start("a");
      send(10, "");
      awaitAllCounted();

      // With files in place of its folders, RocksDB fails as soon as it has a write buffer to
      // store.
      int restarts = cluster.on("a").status(name).restarts();
      for (Path store :
          files(state).stream()
              .filter(file -> file.endsWith("CURRENT"))
              .map(Path::getParent)
              .toList()) {
        Folders.delete(store);
        Files.createFile(store);
      }
      send(400, "x".repeat(100_000));
      Eventually.await("the failure", () -> cluster.on("a").status(name).restarts() > restarts);
      awaitAllCounted();
      Eventually.await(
          "the window",
          () -> cluster.query("a", name, "SELECT COUNT(*) FROM W").equals(List.of("" + sent)));
    }
  }

  @Test
  void aDeletedExchangeThatHeldRowsStopsItsProjectAlone() throws Exception {
    try (TestCluster cluster = deployed()) {
      String sound = TestKafka.uniqueName("sound");
      cluster.on("a").deploy(sound, DeployRequest.of(PROGRAM));
      delete(id + "-by-k-1-exchange");
      send(10, "");

      // Whether frames were lost with the topic is a matter of timing.
      Eventually.await(
          "recovery or a stop",
          () ->
              KAFKA.rows(name + ".Counts").size() >= sent
                  || String.valueOf(cluster.on("a").status(name).failure())
                      .contains("drop the project"));
      List<String> rows = KAFKA.rows(name + ".Counts");
      assertThat(rows).isEqualTo(counts(rows.size()));
      assertThat(cluster.on("a").status(sound).state()).isEqualTo("running");
      assertThat(cluster.on("a").status(sound).restarts()).isZero();
    }
  }

  @Test
  void aDeletedChangelogStopsTheProjectRatherThanCountFromNothing() throws Exception {
    try (TestCluster cluster = deployed()) {
      cluster.stop("a");
      Folders.delete(cluster.stateFolder("a", id));
      delete(id + "-by-k-1-state-changelog");
      send(10, "");
      cluster.start("a");

      Eventually.await("the stop", () -> cluster.on("a").status(name).failure() != null);
      assertThat(cluster.on("a").status(name).failure())
          .contains("by-k-1-state-changelog has been deleted");
      assertThat(KAFKA.rows(name + ".Counts")).isEqualTo(counts(10));
    }
  }

  private TestCluster deployed() throws IOException, InterruptedException {
    TestCluster cluster = new TestCluster(folder, "a");
    id = cluster.on("a").deploy(name, DeployRequest.of(PROGRAM)).status().applicationId();
    send(10, "");
    awaitAllCounted();
    return cluster;
  }

  private void send(int rows, String pad) {
    try (Sender sender = KAFKA.sender()) {
      for (int left = rows; left > 0; left--) {
        sender.send(name + ".S", sent++ % 2, "{\"k\":\"a\",\"pad\":\"" + pad + "\"}");
      }
    }
  }

  private void awaitAllCounted() throws InterruptedException {
    Eventually.await(sent + " results", () -> KAFKA.rows(name + ".Counts").size() >= sent);
    assertThat(KAFKA.rows(name + ".Counts")).isEqualTo(counts(sent));
  }

  private static List<String> counts(int rows) {
    return IntStream.rangeClosed(1, rows).mapToObj(count -> "a " + count).toList();
  }

  private static void delete(String topic) {
    KafkaCalls.await(KAFKA.admin().deleteTopics(List.of(topic)).all());
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
