package dev.millrace.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.client.ServerOption;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code millrace shell}. */
@Command(
    name = "shell",
    header = "Query and manage projects interactively.",
    footer = {
      "  millrace shell",
      "  millrace shell trades",
      "  echo 'SHOW STREAMS' | millrace shell trades"
    })
public final class ShellCommand implements Callable<Integer> {
  private final Terminal terminal;
  private final Commands commands;

  @Parameters(arity = "0..1", paramLabel = "PROJECT", description = "The project to use.")
  private @Nullable String project;

  @Mixin private ServerOption server = new ServerOption();

  public ShellCommand(Terminal terminal, Commands commands) {
    this.terminal = terminal;
    this.commands = commands;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, String> environment = server.asEnvironment(terminal);
    Session session =
        new Session(
            new ServerOption().client(terminal.shownWith(environment)), environment, commands);
    if (project != null) {
      session.use(project);
    }
    if (terminal.console() != null) {
      new Prompt(terminal, session).run();
      return Exit.DONE;
    }
    return script(session);
  }

  /** Runs the statements on stdin, up to the first that fails. */
  private int script(Session session) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8));
    StringBuilder text = new StringBuilder();
    for (boolean more = true; more && !session.hasEnded(); ) {
      String line = lines.readLine();
      more = line != null;
      text.append(more ? line : "").append('\n');
      if (!more || Tokens.isComplete(text.toString())) {
        int exitCode = session.execute(text.toString(), terminal);
        if (exitCode != Exit.DONE) {
          return exitCode;
        }
        text.setLength(0);
      }
    }
    return Exit.DONE;
  }
}
