package dev.millrace.cli.shell;

import dev.millrace.cli.terminal.Terminal;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** The rest of the command line, as the shell and the completion scripts need it. */
public interface Commands {
  /** By name, in the order of the help. */
  Map<String, CommandSpec> all();

  /** Runs one, and gives its exit code. */
  int run(Terminal terminal, String... arguments);

  /** Prints a failure as a command would, and gives its exit code. */
  int report(Throwable failure, Terminal terminal);
}
