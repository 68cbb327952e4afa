package dev.millrace.cli.client;

import dev.millrace.api.Snapshot;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.FormatOption;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.Terminal;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code millrace query}. */
@Command(
    name = "query",
    header = "Run SQL over a project's PUBLIC windows.",
    footer =
        "  millrace query trades 'SELECT symbol, price FROM Latest ORDER BY price DESC LIMIT 3'")
public final class QueryCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(index = "0", paramLabel = "PROJECT", description = "The project's name.")
  private String name = "";

  @Parameters(index = "1", paramLabel = "SQL", description = "A SELECT, in quotes.")
  private String sql = "";

  @Mixin private FormatOption format = new FormatOption();

  @Mixin private ServerOption server = new ServerOption();

  public QueryCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Snapshot snapshot = server.client(terminal).query(name, sql, List.of());
    format
        .on(terminal)
        .printer(terminal)
        .printAll(new Heading(null, snapshot.columns()), snapshot.rows());
    return Exit.DONE;
  }
}
