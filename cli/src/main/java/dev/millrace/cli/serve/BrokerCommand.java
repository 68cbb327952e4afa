package dev.millrace.cli.serve;

import dev.millrace.cli.common.Arguments;
import dev.millrace.cli.common.Cleanup;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.VerboseOption;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.server.broker.EmbeddedBroker;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code millrace broker}. */
@Command(
    name = "broker",
    header = "Start a single-node Kafka on loopback, for development.",
    footer = "  millrace broker --port 9092 --dir /tmp/kafka")
public final class BrokerCommand implements Callable<Integer> {
  static final int DEFAULT_PORT = 9092;

  private final Terminal terminal;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = Arguments.Port.class,
      description = "0 takes a free one. Default: " + DEFAULT_PORT + ".")
  private int port = DEFAULT_PORT;

  @Mixin private FolderOption folder = new FolderOption();

  public BrokerCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    folder.startLog("broker", VerboseOption.isSet(spec));
    try (Cleanup cleanup = new Cleanup()) {
      EmbeddedBroker broker =
          cleanup.start(() -> EmbeddedBroker.start(folder.path(), port), EmbeddedBroker::close);
      terminal.print("Kafka is ready at " + broker.address());
      terminal.flush();
      folder.sayWhere("broker", terminal);
      cleanup.awaitSignal();
    }
    return Exit.DONE;
  }
}
