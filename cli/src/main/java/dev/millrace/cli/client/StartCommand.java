package dev.millrace.cli.client;

import dev.millrace.api.MillraceClient;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace start}. */
@Command(
    name = "start",
    header = "Start a project that has stopped, and wait until it runs.",
    footer = {"  millrace start trades", "  millrace start trades --skip"})
public final class StartCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "PROJECT", description = "The project's name.")
  private String name = "";

  @Option(
      names = "--skip",
      description = "Send the record at which ON ERROR STOP stopped it to the error stream.")
  private boolean skip;

  @Mixin private ServerOption server = new ServerOption();

  public StartCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    MillraceClient client = server.client(terminal);
    Starting.await(client.start(name, skip), client, terminal);
    terminal.say(name + " is running.");
    return Exit.DONE;
  }
}
