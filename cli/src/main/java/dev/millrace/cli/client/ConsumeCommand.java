package dev.millrace.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import dev.millrace.api.RowFeed;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.FormatOption;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.RowPrinter;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.ErrorStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace consume}. */
@Command(
    name = "consume",
    header = "Print the committed rows of an output stream.",
    footer = {
      "  millrace consume trades.Bars",
      "  millrace consume trades.ERRORS --from-beginning --idle-exit 2s"
    })
public final class ConsumeCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "PROJECT.Stream", description = "An output stream, or ERRORS.")
  private String target = "";

  @Option(names = "--from-beginning", description = "Print the rows so far as well as new ones.")
  private boolean fromBeginning;

  @Option(names = "--count", paramLabel = "N", description = "Exit after this many rows.")
  private @Nullable Long count;

  @Option(
      names = "--idle-exit",
      paramLabel = "DURATION",
      description = "Exit when no row has come for this long, such as 5s.")
  private @Nullable Duration idle;

  @Mixin private FormatOption format = new FormatOption();

  @Mixin private ServerOption server = new ServerOption();

  public ConsumeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    StreamName name = StreamName.of(target);
    MillraceClient client = server.client(terminal);
    ProjectInfo project = client.describe(name.project());
    List<ProjectInfo.Output> outputs = new ArrayList<>(project.outputs());
    outputs.add(
        new ProjectInfo.Output(
            ErrorStream.NAME, project.errorTopic(), ErrorStream.SCHEMA.columns(), 0));
    ProjectInfo.Output output = name.find("output", outputs, ProjectInfo.Output::stream);
    Heading heading = new Heading(output.stream(), output.columns());
    RowPrinter printer = format.on(terminal).printer(terminal);
    Runnable show =
        () -> {
          printer.flush();
          terminal.flush();
        };
    try (RowFeed feed = client.consume(name.project(), output.stream(), fromBeginning, idle)) {
      if (project.failure() != null) {
        terminal.say("warning: " + project.name() + " is not running: " + project.failure());
      }
      if (terminal.interactive() && !fromBeginning) {
        terminal.say("Waiting for new rows. --from-beginning shows the earlier ones too.");
      }
      printer.expect(heading);
      for (long left = count == null ? Long.MAX_VALUE : count; left > 0; left--) {
        String row = feed.next(show);
        if (row == null) {
          break;
        }
        printer.print(heading, row.getBytes(UTF_8));
      }
    } finally {
      show.run();
    }
    return Exit.DONE;
  }
}
