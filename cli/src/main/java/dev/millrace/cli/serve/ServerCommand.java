package dev.millrace.cli.serve;

import dev.millrace.cli.common.Arguments;
import dev.millrace.cli.common.Arguments.Address;
import dev.millrace.cli.common.Cleanup;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.VerboseOption;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.plugin.PlugIns;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.settings.Placement;
import dev.millrace.server.settings.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code millrace server}. */
@Command(
    name = "server",
    header = "Start a node, which runs the projects that you deploy.",
    footer = {
      "  millrace server",
      "  millrace server --kafka kafka1:9092,kafka2:9092 --dir /var/lib/millrace --config node.properties"
    })
public final class ServerCommand implements Callable<Integer> {
  static final Address DEFAULT_ADDRESS = new Address("127.0.0.1", 8470);

  private final Terminal terminal;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT",
      converter = Arguments.Brokers.class,
      description = "The brokers. Default: one that is embedded in the node.")
  private @Nullable String kafka;

  @Option(
      names = "--kafka-port",
      paramLabel = "PORT",
      converter = Arguments.Port.class,
      description = "The embedded broker's port. Default: " + BrokerCommand.DEFAULT_PORT + ".")
  private @Nullable Integer kafkaPort;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "For HTTP. Default: 127.0.0.1:8470.")
  private @Nullable Address listen;

  @Mixin private FolderOption folder = new FolderOption();

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "Nodes on one Kafka with one name share their projects. Default: default.")
  private @Nullable String cluster;

  @Option(names = "--config", paramLabel = "FILE", description = "Settings, as a properties file.")
  private @Nullable Path config;

  @Option(
      names = "--insecure",
      description = "Listen beyond loopback even though no credentials are asked for.")
  private boolean insecure;

  public ServerCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    NodeOptions options = options();
    folder.startLog("node", VerboseOption.isSet(spec));
    PlugIns.installed().problems().forEach(problem -> terminal.say("warning: " + problem));
    try (Cleanup cleanup = new Cleanup()) {
      Node node =
          cleanup.start(
              () -> Node.start(options),
              started -> {
                terminal.say("Stopping. Each project commits its work first...");
                started.close();
              });
      terminal.print("Millrace is ready at " + node.url() + " with Kafka at " + node.kafka());
      terminal.flush();
      terminal.say("Open that address in a browser for the console.");
      folder.sayWhere("node", terminal);
      cleanup.awaitSignal();
    }
    return Exit.DONE;
  }

  /** An option wins over the environment, which wins over the file. */
  private NodeOptions options() {
    Map<String, String> environment = new HashMap<>(terminal.environment());
    if (insecure) {
      environment.put("MILLRACE_CONFIG_INSECURE", "true");
    }
    Settings settings = Settings.read(config, environment);
    Placement set = settings.placement();
    String brokers = kafka != null ? kafka : set.brokers();
    if (brokers != null && kafkaPort != null) {
      throw CommandFailure.usage(
          "--kafka-port is for the embedded broker; leave it out, or --kafka");
    }
    if (set.folder() != null) {
      folder.orElse(set.folder());
    }
    Address usual = set.listen() != null ? Arguments.address(set.listen()) : DEFAULT_ADDRESS;
    Address address = Objects.requireNonNullElse(listen, usual);
    return new NodeOptions(
        brokers,
        Objects.requireNonNullElse(kafkaPort, BrokerCommand.DEFAULT_PORT),
        address.host(),
        address.port(),
        folder.path(),
        cluster != null
            ? cluster
            : Objects.requireNonNullElse(set.cluster(), NodeOptions.DEFAULT_CLUSTER),
        settings);
  }
}
