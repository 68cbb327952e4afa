package dev.millrace.cli.shell;

import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code millrace completion}. */
@Command(
    name = "completion",
    header = "Print the script that makes Tab complete this command in bash or zsh.",
    footer = {
      "  source <(millrace completion bash)",
      "  millrace completion zsh > \"${fpath[1]}/_millrace\""
    })
public final class CompletionCommand implements Callable<Integer> {
  enum Shell {
    BASH,
    ZSH
  }

  private final Terminal terminal;
  private final Commands commands;

  @Parameters(paramLabel = "bash|zsh", description = "The shell.")
  private Shell shell = Shell.BASH;

  public CompletionCommand(Terminal terminal, Commands commands) {
    this.terminal = terminal;
    this.commands = commands;
  }

  @Override
  public Integer call() {
    CompletionScripts scripts = new CompletionScripts(commands.all());
    terminal.print(shell == Shell.BASH ? scripts.bash() : scripts.zsh());
    return Exit.DONE;
  }
}
