package dev.millrace.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceClient;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.RowPrinter;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.text.Timestamps;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A continuous query that runs in this process, on the feeds of a deployed project's streams. So it
 * leaves nothing behind however it ends, and needs no right but to consume those streams.
 */
final class LiveQuery {
  private static final String QUERY_FILE = "query";

  private final List<Relation> streams;
  private final RowPrinter printer;
  private final Terminal terminal;
  private final Program program;
  private final Heading heading;
  private final JsonEncoder encoder;
  private final Set<String> told = new HashSet<>();

  /** The time of the last row or heartbeat that the run was given. */
  private long clock = Long.MIN_VALUE;

  /** Throws RefusedException if the query is wrong. */
  LiveQuery(String sql, List<Relation> streams, RowPrinter printer, Terminal terminal) {
    this.streams = streams;
    this.printer = printer;
    this.terminal = terminal;
    String main =
        streams.stream().map(LiveQuery::declaration).collect(Collectors.joining())
            + "IMPORT '"
            + QUERY_FILE
            + "';";
    // As in a test case, each row's time is given beside it.
    Compiled compiled =
        Compiler.compile(
            new ProjectText("shell", "streams", Map.of("streams", main, QUERY_FILE, sql), Map.of()),
            Target.CASE);
    compiled.warnings().stream()
        .filter(warning -> warning.span().file().equals(QUERY_FILE))
        .forEach(warning -> terminal.say(warning.render()));
    program = compiled.program();
    Schema schema =
        program.channel(program.operators(Operator.Sink.class).get(0).source().channel()).schema();
    heading = new Heading("Result", schema.columns());
    encoder = new JsonEncoder(schema);
  }

  /** Prints rows until the thread is interrupted, or a feed fails. */
  void run(MillraceClient client, String project, boolean fromBeginning)
      throws InterruptedException {
    try (LocalRun run =
            new LocalRun(Stager.plan(program, Layout.of(1)), RunOptions.PLAIN, this::print);
        Arrivals arrivals = new Arrivals(fromBeginning)) {
      for (int index = 0; index < program.inputs().size(); index++) {
        Input input = program.inputs().get(index);
        if (!input.name().equals(Input.CLOCK)
            && !program.channel(input.channel()).readers().isEmpty()) {
          arrivals.follow(
              index,
              input,
              streams.get(index).kind() == Relation.Kind.INPUT
                  ? client.consumeInput(project, input.name(), fromBeginning)
                  : client.consume(project, input.name(), fromBeginning, null));
        }
      }
      terminal.say(
          fromBeginning
              ? "Reading from the beginning. Ctrl-C ends the query."
              : "Waiting for new rows. Ctrl-C ends the query; SET FROM BEGINNING reads the earlier ones.");
      printer.expect(heading);
      while (true) {
        arrivals.awaitRipe().forEach(arrival -> offer(run, arrival));
        long now = arrivals.quietClock();
        if (now > clock) {
          clock = now;
          run.heartbeat(now);
        }
        run.settle();
        printer.flush();
        terminal.flush();
      }
    }
  }

  private void offer(LocalRun run, Arrivals.Arrival arrival) {
    Row row = arrival.row();
    String stream = program.inputs().get(arrival.input()).name();
    if (row == null) {
      once("warning: skipping records of " + stream + " that cannot be read", arrival.problem());
      return;
    }
    if (row.time() < clock) {
      once("note: rows of " + stream + " come out of order", "they get the newest time so far");
      row.setTime(clock);
    }
    clock = row.time();
    run.offer(arrival.input(), 0, row, null);
  }

  private void print(String stream, Row row) {
    if (stream.equals(ErrorStream.NAME)) {
      once("warning: the query has " + row.getString(2) + " errors", row.getString(3));
      return;
    }
    String line =
        "{\"stream\":\"%s\",\"time\":\"%s\",\"row\":%s}"
            .formatted(
                heading.stream(),
                Timestamps.format(row.time()),
                new String(encoder.encode(row), UTF_8));
    printer.print(heading, line.getBytes(UTF_8));
  }

  private void once(String what, String detail) {
    if (told.add(what)) {
      terminal.say(what + ": " + Terminal.oneLine(detail));
    }
  }

  private static String declaration(Relation stream) {
    return "CREATE INPUT STREAM %s SCHEMA (%s);\n"
        .formatted(
            Tokens.quoted(stream.name()),
            stream.columns().stream()
                .map(column -> Tokens.quoted(column.name()) + " " + column.type().name())
                .collect(Collectors.joining(", ")));
  }
}
