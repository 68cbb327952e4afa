package dev.millrace.cli.client;

import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code millrace stop}. */
@Command(
    name = "stop",
    header = "Stop a project on every node. It keeps its state and its place in its input.",
    footer = "  millrace stop trades")
public final class StopCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "PROJECT", description = "The project's name.")
  private String name = "";

  @Mixin private ServerOption server = new ServerOption();

  public StopCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    server.client(terminal).stop(name);
    terminal.say("Stopped %s. `millrace start %s` goes on from here.".formatted(name, name));
    return Exit.DONE;
  }
}
