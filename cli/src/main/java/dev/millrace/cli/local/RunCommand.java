package dev.millrace.cli.local;

import dev.millrace.cli.common.Cleanup;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.FileFlags;
import dev.millrace.cli.common.FormatOption;
import dev.millrace.cli.common.InputFile;
import dev.millrace.cli.common.ProgramOptions;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.RowPrinter;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.adapter.LocalOutputs;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.local.StoppedException;
import dev.millrace.model.Answer;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.server.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code millrace run}. */
@Command(
    name = "run",
    header = "Run a program on files, with no broker.",
    footer = {
      "  millrace run examples/trades.ccl --input Trades=examples/trades.jsonl --output Bars --drain",
      "  zcat *.gz | millrace run examples/trades.ccl --input Trades=- --query 'SELECT * FROM Latest'"
    })
public final class RunCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private ProgramOptions source = new ProgramOptions();

  @Option(
      names = "--input",
      paramLabel = "STREAM=PATH",
      description = "JSON or CSV for an input stream, gzipped or not; - is stdin. Repeatable.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--output",
      paramLabel = "STREAM",
      split = ",",
      description = "Print only these streams. ERRORS is one. Default: every output stream.")
  private List<String> outputs = new ArrayList<>();

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "At the end, move the clock on to this time.")
  private @Nullable Instant until;

  @Option(
      names = "--drain",
      description = "At the end, move the clock on until only repeating ticks are left.")
  private boolean drain;

  @Option(
      names = "--query",
      paramLabel = "SQL",
      description = "Print a snapshot at the end, in place of the streams.")
  private @Nullable String sql;

  @Option(names = "--strict", description = "Exit with 1 if any row went to the error stream.")
  private boolean strict;

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FileFlags flags = new FileFlags();

  /** What to do when an input has no line ready. It can be settled only once the run exists. */
  private Runnable catchUp = () -> {};

  public RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    Settings settings = source.settings();
    Compiled compiled =
        Compiler.compile(source.read(terminal), Target.FILES, settings.textLimits());
    compiled.warnings().forEach(warning -> terminal.say(warning.render()));
    Program program = compiled.program();
    SnapshotQuery query =
        sql == null ? null : Compiler.snapshot(program, sql, List.of(), settings.textLimits());
    List<String> streams = streams(program);
    List<List<String>> paths = InputPaths.assign(program, inputs, source.readsStdin(), terminal);
    Plan plan = Stager.plan(program, Layout.of(1));
    RowPrinter printer = format.on(terminal).printer(terminal);

    try (Cleanup cleanup = new Cleanup();
        ScratchStores stores = new ScratchStores(cleanup);
        RunAdapters adapters = new RunAdapters(program, paths, settings, terminal)) {
      List<Feed> feeds = feeds(plan, paths, settings.limits().recordBytes(), cleanup);
      RunReport report = new RunReport(terminal, program, feeds);
      RunOptions options =
          RunOptions.PLAIN
              .storedIn(stores, settings.cacheBytes())
              .limitedBy(settings.limits())
              .asking(adapters.databases());
      RunOutput output = new RunOutput(program, streams, printer, report);
      try (LocalOutputs attached = adapters.outputsBefore(output);
          LocalRun run = new LocalRun(plan, options, attached)) {
        catchUp =
            () -> {
              run.flow();
              attached.flush();
              output.flush();
              terminal.flush();
            };
        feed(feeds.stream().filter(feed -> !adapters.feeds(feed.input().name())).toList(), run);
        adapters.feed(run, catchUp);
        moveClock(program, run);
        if (query != null) {
          print(run.query(query), printer);
        }
        attached.flush();
        output.flush();
        terminal.flush();
        report.emptyInputs();
        report.stamps();
        report.pending(run.pending(), drain);
        boolean errors = report.errors(run.counts());
        boolean refused = report.refused(attached.rejections());
        return (errors || refused) && strict ? Exit.WRONG : Exit.DONE;
      }
    }
  }

  private List<String> streams(Program program) {
    if (sql != null) {
      if (!outputs.isEmpty()) {
        throw CommandFailure.usage(
            "--query prints a snapshot in place of the streams; leave out --output");
      }
      return List.of();
    }
    List<String> streams = RunOutput.choose(program, outputs);
    if (streams.isEmpty() && program.adapters().isEmpty()) {
      terminal.say(
          "note: the program has no output stream; --query shows what a PUBLIC window holds");
    } else if (streams.size() > 1 && format.on(terminal).isCsv()) {
      throw CommandFailure.usage(
          "CSV holds one stream; choose one of " + String.join(", ", streams) + " with --output");
    }
    return streams;
  }

  private List<Feed> feeds(Plan plan, List<List<String>> paths, int lineBytes, Cleanup cleanup) {
    List<Feed> feeds = new ArrayList<>();
    for (int input = 0; input < paths.size(); input++) {
      List<InputFile> files = new ArrayList<>();
      for (String path : paths.get(input)) {
        InputFile file =
            new InputFile(path, terminal, flags.options(), lineBytes, () -> catchUp.run());
        files.add(cleanup.start(() -> file, InputFile::close));
      }
      feeds.add(new Feed(plan, input, files));
    }
    return feeds;
  }

  private void feed(List<Feed> feeds, LocalRun run) {
    try {
      Feed.merge(feeds, run);
    } catch (CommandFailure | StoppedException unreadableFile) {
      // What the rows before the damage make certain is still worth having.
      catchUp.run();
      throw unreadableFile;
    }
  }

  private void moveClock(Program program, LocalRun run) {
    run.settle();
    if (program.inputs().stream().anyMatch(input -> input.name().equals(Input.CLOCK))) {
      // No row will start the clock, so it starts where stamped rows do.
      run.heartbeat(0);
      run.settle();
    }
    if (until != null) {
      run.heartbeat(Micros.of(until));
      run.settle();
    }
    if (drain) {
      run.drain();
    }
  }

  private static void print(Answer answer, RowPrinter printer) {
    Heading heading = new Heading(null, answer.schema().columns());
    JsonEncoder encoder = new JsonEncoder(answer.schema());
    printer.expect(heading);
    answer.rows().forEach(row -> printer.print(heading, encoder.encode(row)));
  }
}
