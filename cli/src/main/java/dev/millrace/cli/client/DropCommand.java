package dev.millrace.cli.client;

import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code millrace drop}. */
@Command(
    name = "drop",
    header = "Remove a project and its state. Its input and output topics stay.",
    footer = "  millrace drop trades")
public final class DropCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "PROJECT", description = "The project's name.")
  private String name = "";

  @Mixin private ServerOption server = new ServerOption();

  public DropCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    server.client(terminal).drop(name);
    terminal.say("Dropped " + name + ". Its input and output topics are still there.");
    return Exit.DONE;
  }
}
