package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.MillraceClient;
import dev.millrace.cli.Main;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client commands, against a node on a real broker. */
class CommandsIT {
  private static final TestKafka KAFKA = TestKafka.shared();
  private static final String EXAMPLE = "../examples/trades.ccl";
  private static final String TRADES = "../examples/trades.jsonl";
  private static final String COPY =
      "CREATE INPUT STREAM S SCHEMA (n INTEGER); INSERT INTO Out SELECT n FROM S;";

  @TempDir static Path folder;
  private static Node node;

  private record Result(int exitCode, String out, String err) {
    Result succeeded() {
      assertThat(exitCode).as(err).isZero();
      return this;
    }

    List<String> lines() {
      return succeeded().out.lines().toList();
    }
  }

  @BeforeAll
  static void start() throws IOException {
    Path settings =
        Files.writeString(folder.resolve("settings"), "partitions=2\nthreads=1\nrecord-bytes=1KB");
    node =
        Node.start(
            new NodeOptions(
                KAFKA.address(),
                0,
                "127.0.0.1",
                0,
                folder,
                TestKafka.uniqueName("c"),
                Settings.read(settings)));
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void aDeployedProjectGivesWhatRunGives() throws InterruptedException {
    String name = TestKafka.uniqueName("trades");
    assertThat(millrace("deploy", EXAMPLE, "--name", name, "--dry-run").succeeded().out())
        .contains("Bars");
    assertThat(KafkaCalls.await(KAFKA.admin().listTopics().names()))
        .noneMatch(topic -> topic.contains(name));
    millrace("deploy", EXAMPLE, "--name", name, "--partitions", "3").succeeded();
    assertThat(millrace("deploy", EXAMPLE, "--name", name).succeeded().err()).contains("unchanged");
    assertThat(millrace("deploy", EXAMPLE, "--name", name, "--param", "jump=0.5").exitCode())
        .isEqualTo(1);

    assertThat(millrace("produce", name + ".trades", TRADES).succeeded().err())
        .contains("240 rows");
    assertThat(
            millrace("produce", name + ".Trades", "--clock", "2025-03-03T14:33:00Z")
                .succeeded()
                .err())
        .contains("3 partitions");
    Eventually.await(
        "the clock",
        () -> millrace("status", name).out().contains("\"clock\":\"2025-03-03T14:33:00Z\""));

    assertThat(
            millrace("consume", name + ".Jumps", "--from-beginning", "--idle-exit", "0s").lines())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            millrace("run", EXAMPLE, "--input", "Trades=" + TRADES, "--output", "Jumps").lines());
    assertThat(
            millrace(
                    "consume",
                    name + ".Bars",
                    "--from-beginning",
                    "--count",
                    "2",
                    "--format",
                    "csv")
                .lines())
        .hasSize(3)
        .startsWith("row_time,minute,symbol,low,high,volume");
    String sql = "SELECT * FROM Latest ORDER BY symbol";
    assertThat(millrace("query", name, sql).lines())
        .hasSize(3)
        .isEqualTo(millrace("run", EXAMPLE, "--input", "Trades=" + TRADES, "--query", sql).lines());
    assertThat(millrace("query", name, "SELECT prise FROM Latest").err())
        .contains("^^^^^", "price");
    assertThat(millrace("list").out())
        .contains("{\"name\":\"" + name + "\",\"state\":\"running\",\"read\":240,");
    assertThat(millrace("status", name, "--format", "table").out())
        .contains("running", name + ".Bars");

    millrace("drop", name).succeeded();
    assertThat(millrace("status", name).exitCode()).isEqualTo(1);
  }

  @Test
  void produceNamesEachBadLineAndKeepsEqualKeysTogether() throws InterruptedException {
    String name = TestKafka.uniqueName("keyed");
    String program =
        "CREATE INPUT STREAM S SCHEMA (k INTEGER) PROPERTIES PARTITIONED BY = \"k\"; SELECT k FROM S";
    millrace("deploy", "-e", program, "--name", name).succeeded();
    // Over one batch, with each key spelled in two ways.
    String good =
        IntStream.range(0, 3_000)
            .mapToObj(
                i ->
                    (i < 1_500 ? "{\"k\":%d,\"pad\":\"%s\"}\n" : "{\"K\":\"%d\",\"pad\":\"%s\"}\n")
                        .formatted(i % 20, "x".repeat(900)))
            .collect(Collectors.joining());
    Result produce =
        piped(
            "\n" + good + "{\"k\":\"x\"}\n" + "y".repeat(2_000) + "\n{\"k\":1}",
            "produce",
            name + ".S");
    assertThat(produce.err())
        .contains("<stdin>:3002: unreadable", "<stdin>:3003: not sent", "Sent 3,002 rows");
    assertThat(produce.exitCode()).isEqualTo(1);

    Map<String, Integer> partitions = new HashMap<>();
    KAFKA.readCommitted(
        name + ".S",
        record -> {
          String key = record.key() == null ? "none" : new String(record.key(), UTF_8);
          assertThat(partitions.computeIfAbsent(key, first -> record.partition()))
              .isEqualTo(record.partition());
        });
    assertThat(partitions).hasSize(21).containsValues(0, 1);
    assertThat(millrace("consume", name + ".ERRORS", "--from-beginning", "--count", "1").out())
        .contains("unreadable");
    awaitWritten(name, 3_001);
    millrace("drop", name).succeeded();
  }

  @Test
  void aReplayNeedsAppendAndFromSaysWhereItBegins() throws InterruptedException {
    String name = TestKafka.uniqueName("replay");
    millrace("deploy", "-e", COPY, "--name", name).succeeded();
    piped("{\"n\":1}", "produce", name + ".S").succeeded();
    awaitWritten(name, 1);
    millrace("drop", name).succeeded();

    Result refused = millrace("deploy", "-e", COPY, "--name", name);
    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.err()).contains(name + ".Out", "--append");
    millrace("deploy", "-e", COPY, "--name", name, "--from", "latest").succeeded();
    String between = Instant.now().toString();
    piped("{\"n\":2}", "produce", name + ".S").succeeded();
    awaitWritten(name, 1);
    millrace("drop", name).succeeded();

    millrace("deploy", "-e", COPY, "--name", name, "--from", between, "--append").succeeded();
    awaitWritten(name, 1);
    assertThat(KAFKA.committed(name + ".Out"))
        .extracting(row -> row.path("n").asInt())
        .containsExactlyInAnyOrder(1, 2, 2);
    millrace("drop", name).succeeded();
  }

  @Test
  void theLauncherRunsTheDemoThroughALinkFromAnywhere(@TempDir Path elsewhere) throws Exception {
    Path link =
        Files.createSymbolicLink(
            elsewhere.resolve("millrace"), Path.of("../bin/millrace").toAbsolutePath());
    Path scratch = Files.createDirectory(elsewhere.resolve("scratch"));
    ProcessBuilder demo =
        new ProcessBuilder(link.toString(), "demo")
            .directory(elsewhere.toFile())
            .redirectErrorStream(true);
    demo.environment()
        .putAll(Map.of("LC_ALL", "C", "MILLRACE_JAVA_OPTS", "-Djava.io.tmpdir=" + scratch));
    Process process = demo.start();
    String shown = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(shown).isZero();
    assertThat(shown)
        .contains("Bars", "2025-03-03T14:32:00Z  INITECH", "Jumps", "─")
        .doesNotContain("warning", "WARN");
    assertThat(scratch).isEmptyDirectory();
  }

  private static void awaitWritten(String name, long rows) throws InterruptedException {
    MillraceClient client = new MillraceClient(node.url());
    Eventually.await(rows + " rows", () -> client.status(name).outputs().get(0).written() >= rows);
  }

  private static Result millrace(String... arguments) {
    return piped("", arguments);
  }

  private static Result piped(String stdin, String... arguments) {
    var in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Map<String, String> environment = Map.of("MILLRACE_SERVER", node.url().toString());
    int exitCode = Main.run(new Terminal(in, out, err, false, environment), arguments);
    return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
