package dev.millrace.integration;

import static dev.millrace.integration.PseudoTerminal.CTRL_C;
import static dev.millrace.integration.PseudoTerminal.CTRL_D;
import static dev.millrace.integration.PseudoTerminal.UP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code millrace shell} and the completion scripts, on a pseudo-terminal. */
class ShellIT {
  private static final TestKafka KAFKA = TestKafka.shared();
  private static final String PROJECT = TestKafka.uniqueName("shop");
  private static final String PROMPT = PROJECT + "> ";

  @TempDir static Path folder;
  private static Node node;
  private static MillraceClient client;

  @BeforeAll
  static void start() throws InterruptedException {
    Settings settings =
        Settings.read(
            null, Map.of("MILLRACE_CONFIG_PARTITIONS", "2", "MILLRACE_CONFIG_THREADS", "1"));
    node =
        Node.start(
            new NodeOptions(
                KAFKA.address(),
                0,
                "127.0.0.1",
                0,
                folder.resolve("node"),
                TestKafka.uniqueName("c"),
                settings));
    client = new MillraceClient(node.url());
    client.deploy(
        PROJECT,
        DeployRequest.of(
            """
            CREATE INPUT STREAM Orders SCHEMA (t TIMESTAMP, item STRING PATH 'what.name', amount INTEGER)
              PROPERTIES TIMESTAMP COLUMN = "t", OUT OF ORDER DELAY = 0 SECONDS, MAXIMUM DELAY = 500 MILLISECONDS, PARTITIONED BY = "item";
            INSERT INTO Large SELECT item, amount FROM Orders WHERE amount > 10;
            CREATE PUBLIC WINDOW Latest SCHEMA (item STRING, amount INTEGER) KEEP LAST PER item;
            INSERT INTO Latest SELECT item, amount FROM Orders;
            """));
    client.produce(
        PROJECT,
        "Orders",
        (order(1, "apple", 5) + order(2, "pear", 20) + order(3, "fig", 300) + "oops\n")
            .getBytes(UTF_8));
    Eventually.await(
        "the rows",
        () -> client.query(PROJECT, "SELECT item FROM Latest", List.of()).rows().size() == 3);
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void aPersonLooksAroundQueriesAndPressesCtrlC() throws Exception {
    Set<String> topics = KafkaCalls.await(KAFKA.admin().listTopics().names());
    Path history = folder.resolve("history");
    try (var shell =
        new PseudoTerminal(
            folder,
            millrace("shell"),
            Map.of(
                "MILLRACE_SERVER",
                node.url().toString(),
                "MILLRACE_HISTORY",
                history.toString()))) {
      shell.expect("millrace> ").type("use sho\t").expect(PROJECT).type("\r").expect(PROMPT);
      shell.type("show streams\r").expect("Orders", "input", "Large", "output", PROMPT);
      shell.type("describe Lat\t\r").expect("amount  INTEGER", PROMPT);

      shell.type("SELECT item, amount * 2 AS twice\r").expect("> ");
      shell
          .type("FROM Latest WHERE item != ';' AND amo\t> 100;\r")
          .expect("fig", "600", "(1 row)", PROMPT);
      assertThat(shell.raw()).containsPattern("\u001b\\[[0-9;]*34[0-9;]*mSELECT");
      shell.type(UP + "\r").expect("600", "(1 row)", PROMPT);
      shell.type("SELECT amont FROM Large;\r").expect("query:1:8", "amount", PROMPT);
      shell.type("SELECT never finished").expect("finished").type(CTRL_C).expect(PROMPT);

      shell.type("SELECT item, amount + 1 AS more FROM Large;\r").expect("Waiting for new rows");
      client.produce(PROJECT, "Orders", order(4, "plum", 4000).getBytes(UTF_8));
      shell.expect("plum  4001").type(CTRL_C).expect(PROMPT);

      shell.type("set from beginning\r").expect(PROMPT);
      shell.type("SELECT SUM(amount) AS total FROM Orders KEEP 2 ROWS;\r");
      shell
          .expect("cannot be read", "00:00:01Z", " 5\n", " 25\n", " 320\n", " 4300\n")
          .type(CTRL_C)
          .expect(PROMPT);

      shell
          .type("consume " + PROJECT + ".Large\r")
          .expect("Waiting for new rows")
          .type(CTRL_C)
          .expect(PROMPT);
      Eventually.await("the feeds to end", () -> metrics().contains("millrace_consumers 0.0"));
      shell.type("status\r").expect("running", "statement", PROMPT).type(CTRL_D);
      assertThat(shell.awaitExit()).isZero();
      assertThat(shell.plain()).doesNotContain("Exception", "Broken pipe", "WARNING");
    }
    assertThat(history).content().contains("show streams");
    assertThat(KafkaCalls.await(KAFKA.admin().listTopics().names())).isSubsetOf(topics);
    assertThat(client.list()).hasSize(1);
  }

  @Test
  void aScriptOnStdinRunsUpToItsFirstFailure() {
    Programs.Result result =
        Programs.millrace(
            Map.of("MILLRACE_SERVER", node.url().toString()),
            """
            -- the only project needs no USE
            SET FORMAT CSV; SELECT item
              FROM Latest WHERE amount = 5; SHOW WINDOWS
            DESCRIBE Nothing
            SHOW STREAMS
            """,
            "shell");
    assertThat(result.out().lines())
        .containsExactly("item", "apple", "name,kind,columns", "Latest,window,\"item, amount\"");
    assertThat(result.err())
        .contains("no stream or window 'Nothing'; it has Orders, Large, Latest");
    assertThat(result.exitCode()).isEqualTo(1);
  }

  @Test
  void tabCompletesInBash() throws Exception {
    completesIn("bash", List.of("bash", "--norc"), "");
  }

  @Test
  void tabCompletesInZsh() throws Exception {
    completesIn("zsh", List.of("zsh", "-f"), "autoload -U compinit; compinit -u -D; ");
  }

  private static void completesIn(String name, List<String> command, String setUp)
      throws Exception {
    Programs.need(name);
    Path script =
        Files.writeString(
            folder.resolve(name), Programs.millrace(Map.of(), "", "completion", name).succeeded());
    Path real =
        Files.writeString(
            folder.resolve("real-" + name), "exec '" + String.join("' '", millrace()) + "' \"$@\"");
    try (var shell =
        new PseudoTerminal(
            folder,
            command,
            Map.of("MILLRACE_SERVER", node.url().toString(), "HISTFILE", "/dev/null"))) {
      // Only `list` reaches the real command, so Enter shows what Tab has made of the line.
      shell.type(
          setUp
              + "millrace() { if [ $1 = list ]; then sh "
              + real
              + " \"$@\"; else echo \"got:$*:\"; fi; }\r");
      shell.type("source " + script + "; echo ready$((1 + 1))\r").expect("ready2");
      shell
          .type("millrace depl\t--dry\t--from lat\t\r")
          .expect("got:deploy --dry-run --from latest:");
      shell
          .type("millrace stat\tsho\t--format j\t\r")
          .expect("got:status " + PROJECT + " --format json:");
      shell
          .type("millrace check " + folder + "/real-" + name.charAt(0) + "\t\r")
          .expect("got:check " + real + ":");
    }
  }

  private static List<String> millrace(String... arguments) {
    List<String> command = new ArrayList<>(NodeProcess.millrace(arguments).command());
    if (arguments.length > 0) {
      command.add(1, "-Dmillrace.terminal=true");
    }
    return command;
  }

  private static String order(int second, String item, int amount) {
    return "{\"t\":\"2025-01-01T00:00:0%dZ\",\"what\":{\"name\":\"%s\"},\"amount\":%d}\n"
        .formatted(second, item, amount);
  }

  private static String metrics() {
    try (InputStream in = node.url().resolve("/metrics").toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
