package dev.millrace.cli.client;

import static dev.millrace.cli.terminal.Terminal.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Errors;
import dev.millrace.api.MillraceClient;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.FormatOption;
import dev.millrace.cli.terminal.Format;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.Column;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace errors}. */
@Command(
    name = "errors",
    header = "List the records that a project rejected, or resubmit them.",
    footer = {
      "  millrace errors trades",
      "  millrace errors trades --stream Trades --reason unreadable --payloads > rejected.jsonl",
      "  millrace errors trades --reason unreadable --resubmit"
    })
public final class ErrorsCommand implements Callable<Integer> {
  private static final long USUAL_LIMIT = 100;
  private static final long NO_LIMIT = 999_999_999;
  private static final int SHOWN_PAYLOAD = 60;

  private final Terminal terminal;

  @Parameters(paramLabel = "PROJECT", description = "The project.")
  private String name = "";

  @Option(names = "--stream", paramLabel = "STREAM", description = "Only those of this stream.")
  private @Nullable String stream;

  @Option(
      names = "--reason",
      paramLabel = "REASON",
      description = "Only unreadable, late, ahead, expression or limit.")
  private @Nullable String reason;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Print the latest N. Default: 100, or with --payloads all.")
  private @Nullable Long limit;

  @Option(
      names = "--payloads",
      description = "Print only the records' own bytes, one to a line, to mend and produce again.")
  private boolean payloads;

  @Option(
      names = "--resubmit",
      description = "Append each record that is readable now to its topic again, once.")
  private boolean resubmit;

  @Mixin private FormatOption format = new FormatOption();

  @Mixin private ServerOption server = new ServerOption();

  public ErrorsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (resubmit && (payloads || limit != null)) {
      throw CommandFailure.usage(
          "--resubmit takes all the records that --stream and --reason choose; leave out --limit and --payloads");
    }
    MillraceClient client = server.client(terminal);
    if (resubmit) {
      return report(client.resubmit(name, stream, reason));
    }
    long most = limit != null ? limit : payloads ? NO_LIMIT : USUAL_LIMIT;
    Errors found = client.errors(name, stream, reason, most);
    if (payloads) {
      found.errors().stream()
          .map(Errors.Entry::payload)
          .filter(bytes -> bytes != null)
          .forEach(terminal::print);
    } else if (!found.errors().isEmpty() || format.on(terminal) != Format.TABLE) {
      print(found.errors());
    }
    terminal.flush();
    terminal.say(summary(found));
    return Exit.DONE;
  }

  private void print(List<Errors.Entry> errors) {
    List<Column> columns = new ArrayList<>(ErrorStream.SCHEMA.columns());
    columns.add(0, new Column("time", Type.TIMESTAMP));
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (Errors.Entry error : errors) {
      rows.add(
          Arrays.asList(
              error.time(),
              error.source(),
              error.position(),
              error.reason(),
              error.detail(),
              payload(error)));
    }
    format.on(terminal).printer(terminal).printAll(new Heading(null, columns), rows);
  }

  /** A person gets its beginning as text, and a program all its bytes. */
  private @Nullable String payload(Errors.Entry error) {
    if (error.payload() == null) {
      return null;
    }
    if (format.on(terminal) != Format.TABLE) {
      return Base64.getEncoder().encodeToString(error.payload());
    }
    String text = new String(error.payload(), UTF_8);
    return text.length() > SHOWN_PAYLOAD ? text.substring(0, SHOWN_PAYLOAD) + "..." : text;
  }

  private String summary(Errors found) {
    long total = found.counts().values().stream().mapToLong(Long::longValue).sum();
    if (total == 0) {
      return name + " has no errors" + (stream == null && reason == null ? "." : " of that kind.");
    }
    String reasons =
        found.counts().entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(Collectors.joining(", "));
    String rest =
        found.errors().size() < total ? "; these are the latest " + found.errors().size() : "";
    return "%s (%s)%s.".formatted(count(total, "error"), reasons, rest);
  }

  private int report(Errors.Resubmitted outcome) {
    terminal.say("Resubmitted " + count(outcome.resubmitted(), "record") + ".");
    if (outcome.unreadable() > 0) {
      terminal.say(
          Terminal.oneLine(
              "warning: left %s still unreadable, such as %s; deploy a stream that fits, or mend what --payloads prints and produce it"
                  .formatted(count(outcome.unreadable(), "record"), outcome.firstProblem())));
    }
    if (outcome.gone() > 0) {
      terminal.say(
          "warning: left %s whose key, headers or bytes retention has removed"
              .formatted(count(outcome.gone(), "record")));
    }
    return Exit.DONE;
  }
}
