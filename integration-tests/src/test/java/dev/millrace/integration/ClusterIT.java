package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.RequestException;
import dev.millrace.runtime.KafkaCalls;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes that share projects: snapshots on either, redeploys, stops and starts. */
class ClusterIT {
  private static final TestKafka KAFKA = TestKafka.shared();
  private static final String INPUT =
      """
      CREATE INPUT STREAM S SCHEMA (ts TIMESTAMP, id INTEGER, k STRING, j STRING, pad STRING)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS, MAXIMUM DELAY = 1 MINUTE;
      """;

  @TempDir static Path folder;
  private static TestCluster cluster;

  private final String name = TestKafka.uniqueName("p");

  @BeforeAll
  static void start() throws IOException {
    cluster = new TestCluster(folder, "a", "b");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @AfterEach
  void drop() {
    cluster.on("a").drop(name);
  }

  @Test
  void aSnapshotIsWholeOnEveryNodeWhileNodesLeaveAndJoin() throws Exception {
    cluster
        .on("a")
        .deploy(
            name,
            DeployRequest.of(
                INPUT
                    + """
        CREATE PUBLIC WINDOW W SCHEMA (id INTEGER, k STRING, pad STRING) KEEP LAST PER id;
        INSERT INTO W SELECT id, k, pad FROM S;
        """));
    try (Sender sender = KAFKA.sender()) {
      // Several pages for each task.
      IntStream.range(0, 3_000)
          .forEach(id -> sender.send(name + ".S", id % 2, row(id, "x".repeat(2_000))));
    }
    KAFKA.heartbeat(name + ".S", Instant.ofEpochMilli(5_000));
    String all = "SELECT COUNT(*), SUM(id), SUM(LENGTH(pad)) FROM W";
    List<String> whole = List.of("3000 4498500 6000000");
    Eventually.await("all rows", () -> cluster.query("a", name, all).equals(whole));
    Eventually.await(
        "tasks and standbys on both nodes",
        () ->
            cluster.on("a").status(name).diagnosis().nodes().stream()
                    .filter(node -> node.tasks() > 0 && node.standbyTasks() > 0)
                    .count()
                == 2);

    for (String node : List.of("a", "b")) {
      assertThat(cluster.query(node, name, all)).isEqualTo(whole);
      assertThat(
              cluster.query(node, name, "SELECT id FROM W WHERE id IN (7, 8, 9, 10) ORDER BY id"))
          .containsExactly("7", "8", "9", "10");
      assertThat(cluster.query(node, name, "SELECT COUNT(*) FROM W WHERE k = 'k1' AND id % 2 = 0"))
          .containsExactly("214");
      assertThat(cluster.query(node, name, "SELECT COUNT(*) FROM W X, W Y WHERE X.id = Y.id + 1"))
          .containsExactly("2999");
    }

    FutureTask<Void> churn =
        new FutureTask<>(
            () -> {
              cluster.stop("b");
              cluster.start("b");
              return null;
            });
    MillraceClient staying = cluster.on("a");
    new Thread(churn).start();
    while (!churn.isDone()) {
      assertThat(
              staying.query(name, "SELECT COUNT(*) FROM W", List.of()).rows().get(0).get(0).asInt())
          .isEqualTo(3_000);
    }
    churn.get();
    assertThat(cluster.query("b", name, all)).isEqualTo(whole);
  }

  @Test
  void aStatementWithANewKeyInFrontLeavesTheOthersAsIfNothingHadHappened() throws Exception {
    String kept =
        """
        INSERT INTO Totals SELECT id, k, SUM(id) AS total FROM S KEEP 3 ROWS GROUP BY k;
        CREATE WINDOW Latest SCHEMA (k STRING, id INTEGER) KEEP LAST PER id;
        INSERT INTO Latest SELECT k, id FROM S;
        """;
    String front =
        """
        INSERT INTO Front SELECT id, j, COUNT(*) AS n FROM S GROUP BY j;
        INSERT INTO Sizes SELECT MAX(id) AS id, k, COUNT(*) AS n FROM Latest GROUP BY k;
        """;
    cluster.on("a").deploy(name, DeployRequest.of(INPUT + kept));
    AtomicInteger sent = new AtomicInteger();
    AtomicBoolean feeding = new AtomicBoolean(true);
    CompletableFuture<Void> feeder =
        CompletableFuture.runAsync(
            () -> {
              try (Sender sender = KAFKA.sender()) {
                for (; feeding.get(); sent.incrementAndGet()) {
                  sender.send(name + ".S", sent.get() % 2, row(sent.get(), ""));
                  LockSupport.parkNanos(2_000_000);
                }
              }
            });
    try {
      awaitWritten("Totals");
      assertThat(deploy("b", INPUT + front + kept, "--dry-run"))
          .contains(
              "exit 0",
              "kept    statement into Totals",
              "kept    window Latest",
              "new     statement into Front",
              "would be updated")
          .doesNotContain("lost");
      assertThat(cluster.on("a").status(name).outputs()).hasSize(1);
      assertThat(deploy("b", INPUT + front + kept)).contains("exit 0", "Updated");
      awaitWritten("Front");
      assertThat(deploy("a", INPUT + kept))
          .contains("exit 1", "statement into Front (removed)", "--allow-state-loss");
      assertThat(deploy("a", INPUT + kept, "--allow-state-loss"))
          .contains("exit 0", "lost    statement into Front", "removed statement into Sizes");
    } finally {
      feeding.set(false);
    }
    feeder.get();
    KAFKA.heartbeat(name + ".S", Instant.ofEpochMilli(sent.get()));

    awaitRows(
        "Totals",
        IntStream.range(0, sent.get())
            .mapToObj(
                id -> id + " k" + id % 7 + " " + (id + Math.max(0, id - 7) + Math.max(0, id - 14)))
            .toList());
    IntSummaryStatistics ids =
        KAFKA.committed(name + ".Front").stream()
            .mapToInt(row -> row.get("id").asInt())
            .summaryStatistics();
    assertThat(ids.getMin()).as("the first cut").isPositive();
    assertThat(ids.getMax()).as("the second cut").isLessThan(sent.get() - 1);
    awaitRows(
        "Front",
        IntStream.rangeClosed(ids.getMin(), ids.getMax())
            .mapToObj(id -> id + " j" + id % 5 + " " + ((id - ids.getMin()) / 5 + 1))
            .toList());
    awaitRows(
        "Sizes",
        IntStream.rangeClosed(ids.getMin(), ids.getMax())
            .mapToObj(id -> id + " k" + id % 7 + " " + (id / 7 + 1))
            .toList());
    awaitRows("ERRORS", List.of());
    String id = cluster.on("a").status(name).applicationId();
    Eventually.await(
        "the topics of earlier revisions to go",
        () ->
            KafkaCalls.await(KAFKA.admin().listTopics().names()).stream()
                .noneMatch(topic -> topic.startsWith(id) && topic.matches(".*(-r2-|parcels).*")));
  }

  @Test
  void itStopsAtAnUnreadableRecordOrWhenToldAndGoesOnFromThere() throws Exception {
    String program =
        "CREATE INPUT STREAM S SCHEMA (n INTEGER) PROPERTIES ON ERROR = STOP; INSERT INTO Sums SELECT SUM(n) FROM S;";
    deploy("a", program);
    produce("{\"n\":1}\n{\"n\":\"two\"}\n{\"n\":4}");
    Eventually.await("the stop", () -> cluster.on("b").status(name).state().equals("stopped"));
    assertThat(cluster.on("b").status(name).failure()).contains("0:1 of " + name + ".S", "--skip");
    awaitRows("Sums", List.of("1"));
    assertThat(KAFKA.rows(name + ".ERRORS")).isEmpty();
    assertThat(deploy("a", program)).contains("exit 0", "unchanged, and stopped");

    assertThat(cluster.command("b", "start", name, "--skip")).contains("exit 0");
    awaitRows("Sums", List.of("1", "5"));
    assertThat(KAFKA.rows(name + ".ERRORS"))
        .singleElement()
        .asString()
        .startsWith("S 0:1 unreadable");

    assertThat(cluster.command("a", "stop", name)).contains("exit 0");
    Eventually.await(
        "the other node to stop", () -> cluster.on("b").status(name).state().equals("stopped"));
    assertThat(cluster.command("a", "start", name, "--skip")).contains("exit 1", "none to skip");
    produce("{\"n\":8}");
    assertThat(cluster.command("b", "start", name)).contains("exit 0");
    awaitRows("Sums", List.of("1", "5", "13"));
  }

  @Test
  void aRedeployTakesInNewPartitionsAndNewInputs() throws Exception {
    String program =
        "CREATE INPUT STREAM S SCHEMA (k STRING, n INTEGER); INSERT INTO Sums SELECT k, SUM(n) FROM S GROUP BY k;";
    // With one partition the state is in the input's own task, and has to move out.
    deploy("a", program, "--partitions=1");
    produce("{\"k\":\"a\",\"n\":1}");
    awaitRows("Sums", List.of("a 1"));
    KafkaCalls.await(
        KAFKA.admin().createPartitions(Map.of(name + ".S", NewPartitions.increaseTo(3))).all());
    Eventually.await("the stop", () -> cluster.on("a").status(name).failure() != null);
    assertThat(cluster.on("a").status(name).failure())
        .contains("now has 3 partitions", "deploy it again");
    try (Sender sender = KAFKA.sender()) {
      sender.send(name + ".S", 2, "{\"k\":\"a\",\"n\":2}");
    }
    assertThat(deploy("b", program)).contains("exit 0", "now 3 partitions");
    awaitRows("Sums", List.of("a 1", "a 3"));

    KafkaCalls.await(
        KAFKA.admin().createTopics(List.of(new NewTopic(name + ".T", 1, (short) 1))).all());
    try (Sender sender = KAFKA.sender()) {
      sender.send(name + ".T", 0, "{\"k\":\"a\",\"n\":100}");
      sender.flush();
      assertThat(
              deploy(
                  "a",
                  "CREATE INPUT STREAM T SCHEMA (k STRING, n INTEGER); INSERT INTO Others SELECT * FROM T;"
                      + program))
          .contains("exit 0", "input T (read from its present end)");
      sender.send(name + ".T", 0, "{\"k\":\"a\",\"n\":200}");
    }
    produce("{\"k\":\"a\",\"n\":4}");
    awaitRows("Sums", List.of("a 1", "a 3", "a 7"));
    awaitRows("Others", List.of("a 200"));
  }

  @Test
  void aMirrorInAnotherProjectHasTheRowsOfItsMaster() throws Exception {
    String master =
        """
      CREATE INPUT STREAM S SCHEMA (k STRING, n INTEGER);
      CREATE MASTER WINDOW Last SCHEMA (k STRING, n INTEGER) KEEP 2 ROWS PER k;
      INSERT INTO Last SELECT k, n FROM S WHERE n > 0;
      """;
    String follower = TestKafka.uniqueName("f");
    String mirror =
        "CREATE PUBLIC WINDOW M SCHEMA (k STRING, n %s) MIRROR "
            + name
            + ".%s; INSERT INTO Sums SELECT SUM(n) FROM M;";
    deploy("a", master);
    produce("{\"k\":\"a\",\"n\":1}\n{\"k\":\"a\",\"n\":1}\n{\"k\":\"b\",\"n\":4}");
    assertThatThrownBy(
            () ->
                cluster
                    .on("b")
                    .deploy(follower, DeployRequest.of(mirror.formatted("FLOAT", "Last"))))
        .hasMessageContaining("SCHEMA (k STRING, n INTEGER)");
    assertThatThrownBy(
            () ->
                cluster
                    .on("b")
                    .deploy(follower, DeployRequest.of(mirror.formatted("INTEGER", "S"))))
        .hasMessageContaining("not a MASTER");
    cluster.on("b").deploy(follower, DeployRequest.of(mirror.formatted("INTEGER", "LAST")));
    produce("{\"k\":\"a\",\"n\":8}");

    String all = "SELECT * FROM M ORDER BY n";
    Eventually.await(
        "the master's rows",
        () -> cluster.query("a", follower, all).equals(List.of("a 1", "b 4", "a 8")));
    assertThat(KAFKA.rows(follower + ".Sums"))
        .as("a row that displaces another is one step")
        .containsExactly("1", "2", "6", "13");

    assertThat(deploy("a", master + "ON S WHEN n = 0 DELETE FROM Last WHERE Last.k = S.k;"))
        .contains("exit 0", "kept    window Last");
    produce("{\"k\":\"a\",\"n\":0}");
    Eventually.await(
        "the deletion", () -> cluster.query("b", follower, all).equals(List.of("b 4")));
    assertThatThrownBy(
            () -> cluster.on("a").produce(follower, "$" + name + ".LAST", "{}".getBytes(UTF_8)))
        .isInstanceOf(RequestException.class);
    cluster.on("a").drop(follower);
    Eventually.await(
        "its clock's topic to go",
        () ->
            KafkaCalls.await(KAFKA.admin().listTopics().names()).stream()
                .noneMatch(topic -> topic.startsWith(follower + "._")));
  }

  private String deploy(String node, String text, String... options) {
    return cluster.command(
        node,
        Stream.concat(Stream.of("deploy", "--name", name, "-e", text), Stream.of(options))
            .toArray(String[]::new));
  }

  private void produce(String lines) {
    cluster.on("a").produce(name, "S", lines.getBytes(UTF_8));
  }

  private void awaitWritten(String stream) throws InterruptedException {
    Eventually.await(
        "rows of " + stream,
        () ->
            cluster.on("a").status(name).outputs().stream()
                .anyMatch(output -> output.stream().equals(stream) && output.written() > 100));
  }

  private void awaitRows(String stream, List<String> expected) throws InterruptedException {
    Eventually.await(
        "the rows of " + stream, () -> KAFKA.rows(name + "." + stream).size() >= expected.size());
    assertThat(KAFKA.rows(name + "." + stream).stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }

  private static String row(int id, String pad) {
    return "{\"ts\":%d,\"id\":%d,\"k\":\"k%d\",\"j\":\"j%d\",\"pad\":\"%s\"}"
        .formatted(id, id, id % 7, id % 5, pad);
  }
}
