package dev.millrace.cli.serve;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import dev.millrace.cli.client.ServerOption;
import dev.millrace.cli.common.Arguments.Address;
import dev.millrace.cli.common.Cleanup;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.VerboseOption;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.log.Logs;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code millrace demo}. It runs the very commands that it shows. */
@Command(
    name = "demo",
    header = "Start a broker and a node, deploy an example, feed it and show the results.",
    footer = "  millrace demo --stay")
public final class DemoCommand implements Callable<Integer> {
  private static final String PROJECT = "trades";

  /** The end of the last minute that examples/trades.jsonl has trades in. */
  private static final Instant CLOSING_TIME = Instant.parse("2025-03-03T14:33:00Z");

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Terminal terminal;
  private final ToIntBiFunction<Terminal, String[]> commands;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--stay", description = "Keep the node running afterwards, until Ctrl-C.")
  private boolean stay;

  /** {@code commands} runs a command line and gives its exit code. */
  public DemoCommand(Terminal terminal, ToIntBiFunction<Terminal, String[]> commands) {
    this.terminal = terminal;
    this.commands = commands;
  }

  @Override
  public Integer call() throws InterruptedException {
    terminal.say("Starting Kafka and a Millrace node in a temporary folder...");
    try (Cleanup cleanup = new Cleanup()) {
      Path folder = cleanup.temporaryFolder("millrace-demo-");
      Logs.writeTo(folder.resolve("logs").resolve("node.log"), VerboseOption.isSet(spec));
      Node node = cleanup.start(() -> Node.start(options(folder)), Node::close);
      tour(node);
      if (stay) {
        terminal.say(
            """

            The node stays at %s, with Kafka at %s, until Ctrl-C. In another terminal:
              export %s=%s
              millrace status trades"""
                .formatted(node.url(), node.kafka(), ServerOption.VARIABLE, node.url()));
        cleanup.awaitSignal();
      } else {
        terminal.say("\nThat is all. To try these commands yourself, start `millrace server`.");
      }
    }
    return Exit.DONE;
  }

  private void tour(Node node) throws InterruptedException {
    Terminal shown = terminal.shownWith(Map.of(ServerOption.VARIABLE, node.url().toString()));
    MillraceClient client = new MillraceClient(node.url());
    show(shown, "Deploy a program.", "deploy", example("trades.ccl"));
    show(
        shown,
        "Send three minutes of trades, and say that no more will come before 14:33.",
        "produce",
        "trades.Trades",
        example("trades.jsonl"),
        "--clock",
        CLOSING_TIME.toString());
    ProjectInfo done = awaitClosingTime(client);
    consume(shown, done, "Bars", "One bar for each symbol and minute.");
    consume(shown, done, "Jumps", "Trades far from the average of their symbol's last 20.");
    show(
        shown,
        "Ask a window what it holds now.",
        "query",
        PROJECT,
        "SELECT symbol, price, size FROM Latest ORDER BY price DESC");
  }

  private void consume(Terminal shown, ProjectInfo project, String stream, String why) {
    long written =
        project.outputs().stream()
            .filter(output -> output.stream().equals(stream))
            .mapToLong(ProjectInfo.Output::written)
            .sum();
    show(
        shown, why, "consume", PROJECT + "." + stream, "--from-beginning", "--count", "" + written);
  }

  private void show(Terminal shown, String why, String... arguments) {
    String line =
        Arrays.stream(arguments)
            .map(argument -> argument.contains(" ") ? "'" + argument + "'" : argument)
            .collect(Collectors.joining(" "));
    terminal.say("\n# " + why + "\n$ millrace " + line);
    int exitCode = commands.applyAsInt(shown, arguments);
    if (exitCode != Exit.DONE) {
      throw new CommandFailure(exitCode, "the demo cannot go on");
    }
  }

  private static ProjectInfo awaitClosingTime(MillraceClient client) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      ProjectInfo project = client.status(PROJECT);
      if (project.failure() != null) {
        throw CommandFailure.wrong("the demo's project failed: " + project.failure());
      }
      if (project.clock() != null && !Instant.parse(project.clock()).isBefore(CLOSING_TIME)) {
        return project;
      }
      Thread.sleep(100);
    }
    throw CommandFailure.wrong("the demo's project did not get through its rows in time");
  }

  /** A node that stays takes the usual ports if it can, so that commands find it by default. */
  private NodeOptions options(Path folder) {
    Address address = ServerCommand.DEFAULT_ADDRESS;
    return new NodeOptions(
        null,
        stay ? ifFree(BrokerCommand.DEFAULT_PORT) : 0,
        address.host(),
        stay ? ifFree(address.port()) : 0,
        folder,
        NodeOptions.DEFAULT_CLUSTER,
        Settings.read(null));
  }

  private static int ifFree(int port) {
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    } catch (IOException taken) {
      return 0;
    }
  }

  /** The shortest way to name a file of the installation's examples. */
  private static String example(String name) {
    Path here = Path.of("").toAbsolutePath();
    Path file =
        here.resolve(System.getProperty("millrace.home", "")).resolve("examples").resolve(name);
    return (file.startsWith(here) ? here.relativize(file) : file).normalize().toString();
  }
}
