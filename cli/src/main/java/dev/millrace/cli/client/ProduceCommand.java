package dev.millrace.cli.client;

import static dev.millrace.cli.terminal.Terminal.count;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import dev.millrace.api.Sent;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.FileFlags;
import dev.millrace.cli.common.InputFile;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.RecordFormat;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace produce}. */
@Command(
    name = "produce",
    header = "Send rows of JSON or CSV to an input stream.",
    footer = {
      "  millrace produce trades.Trades examples/trades.jsonl",
      "  tail -f trades.log | millrace produce trades.Trades",
      "  millrace produce trades.Trades --clock 2025-03-03T14:33:00Z"
    })
public final class ProduceCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(index = "0", paramLabel = "PROJECT.Stream", description = "An input stream.")
  private String target = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "JSON or CSV, gzipped or not. Default: - for stdin, or with --clock none.")
  private @Nullable String file;

  @Option(
      names = "--clock",
      paramLabel = "TIME",
      description = "After any rows, promise on each partition that no earlier row will follow.")
  private @Nullable Instant clock;

  @Option(names = "--strict", description = "Exit with 1 if a line is unreadable.")
  private boolean strict;

  @Mixin private ServerOption server = new ServerOption();
  @Mixin private FileFlags flags = new FileFlags();

  public ProduceCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    StreamName name = StreamName.of(target);
    MillraceClient client = server.client(terminal);
    ProjectInfo project = client.describe(name.project());
    ProjectInfo.Input input = name.find("input", project.inputs(), ProjectInfo.Input::stream);
    if (project.failure() != null) {
      terminal.say(
          "warning: "
              + project.name()
              + " is not running, so rows will wait: "
              + project.failure());
    }
    Upload upload = new Upload(client, name, file == null ? InputFile.STDIN : file, terminal);
    // A heartbeat alone must not wait on stdin, but rows that are piped in must not be ignored.
    if (file != null || clock == null || terminal.in().available() > 0) {
      if (file == null && terminal.interactive() && terminal.in().available() == 0) {
        terminal.say("Reading one JSON object a line from stdin. Ctrl-D ends.");
      }
      upload.run(layout(input), flags.options(), project.recordBytes());
      report(upload, project, input);
    }
    if (upload.refused() > 0) {
      throw CommandFailure.wrong(
          "%s could not be sent%s"
              .formatted(
                  count(upload.refused(), "line"),
                  clock == null ? "" : ", so neither was the heartbeat"));
    }
    if (clock != null) {
      Sent receipt = client.heartbeat(name.project(), input.stream(), clock);
      terminal.say(
          "Sent the heartbeat %s to %s of %s."
              .formatted(clock, count(receipt.heartbeats(), "partition"), input.topic()));
    }
    return strict && upload.unreadable() > 0 ? Exit.WRONG : Exit.DONE;
  }

  private static RecordLayout layout(ProjectInfo.Input input) {
    Schema schema = new Schema(input.columns());
    return new RecordLayout(
        schema,
        RecordLayout.everyColumn(schema),
        input.timestampColumn() == null ? -1 : schema.indexOf(input.timestampColumn()),
        input.timestampFormat(),
        RecordFormat.valueOf(input.format().toUpperCase(Locale.ROOT)),
        input.origins());
  }

  private void report(Upload upload, ProjectInfo project, ProjectInfo.Input input) {
    terminal.say("Sent %s to %s.".formatted(count(upload.sent(), "row"), input.topic()));
    if (upload.unreadable() > 0) {
      terminal.say(
          "warning: %s will be rejected; `millrace errors %s` shows each"
              .formatted(count(upload.unreadable(), "unreadable row"), project.name()));
      if (upload.unreadable() == upload.sent()) {
        terminal.say(InputFile.advice());
      }
    }
  }
}
