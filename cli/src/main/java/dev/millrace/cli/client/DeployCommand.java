package dev.millrace.cli.client;

import static dev.millrace.cli.terminal.Terminal.count;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.Deployed;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import dev.millrace.cli.common.Arguments;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.ProgramOptions;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.server.project.Names;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code millrace deploy}. */
@Command(
    name = "deploy",
    header = "Create or change a project, and wait until it runs.",
    footer = {
      "  millrace deploy examples/trades.ccl",
      "  millrace deploy examples/trades.ccl --name live --partitions 12 --from latest"
    })
public final class DeployCommand implements Callable<Integer> {
  /** Reads {@code --from}. */
  static final class From implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      String word = text.toLowerCase(Locale.ROOT);
      return word.equals("earliest") || word.equals("latest")
          ? word
          : Arguments.time(text).toString();
    }
  }

  private final Terminal terminal;

  @Mixin private ProgramOptions program = new ProgramOptions();

  @Option(names = "--name", paramLabel = "NAME", description = "Default: the file's name.")
  private @Nullable String name;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      converter = Arguments.Partitions.class,
      description = "Of its stages and of the topics that it creates. Default: the node's setting.")
  private @Nullable Integer partitions;

  @Option(
      names = "--from",
      paramLabel = "earliest|latest|TIME",
      converter = From.class,
      description = "Where to begin in the input topics. Default: earliest.")
  private String from = "earliest";

  @Option(names = "--append", description = "Replay even into an output topic that has rows.")
  private boolean append;

  @Option(
      names = "--dry-run",
      description = "Print the plan, and what state is kept, new and lost; change nothing.")
  private boolean dryRun;

  @Option(
      names = "--allow-state-loss",
      description = "Change a project even if that discards state.")
  private boolean allowStateLoss;

  @Mixin private ServerOption server = new ServerOption();

  public DeployCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    String project = name != null ? name : program.stem();
    if (project == null) {
      throw CommandFailure.usage(
          "name a program's file; or give -e TEXT, and the project a --name");
    }
    Names.check("project", project, "--name");
    ProjectText text = program.read(project, terminal);
    MillraceClient client = server.client(terminal);
    var options = new DeployRequest.Options(partitions, from, dryRun, append, allowStateLoss);
    Deployed deployed =
        client.deploy(
            project, new DeployRequest(text.main(), text.files(), text.parameters(), options));
    deployed.warnings().forEach(warning -> terminal.say(warning.render()));
    deployed.notes().forEach(note -> terminal.say("note: " + note));
    boolean unchanged = deployed.outcome().equals("unchanged");
    if (deployed.status() == null) {
      terminal.print(deployed.explanation().stripTrailing());
      if (!deployed.changes().isEmpty()) {
        terminal.print("");
        deployed.changes().forEach(change -> terminal.print(line(change)));
      }
      terminal.flush();
      terminal.say(
          "Dry run: %s would be %s."
              .formatted(
                  project,
                  unchanged ? "unchanged" : deployed.changes().isEmpty() ? "created" : "updated"));
      return Exit.DONE;
    }
    if (unchanged && deployed.status().state().equals("stopped")) {
      terminal.say(
          "%s is unchanged, and stopped; `millrace start %s` starts it."
              .formatted(project, project));
      return Exit.DONE;
    }
    ProjectInfo status = Starting.await(deployed.status(), client, terminal);
    if (unchanged) {
      terminal.say(project + " is unchanged, and running.");
    } else if (deployed.outcome().equals("updated")) {
      terminal.say("Updated " + project + ", and it is running.");
      deployed.changes().forEach(change -> terminal.say("  " + line(change)));
    } else {
      terminal.say(
          "Deployed %s, running on %s."
              .formatted(project, count(status.partitions(), "partition")));
      status.inputs().forEach(input -> terminal.say("  reads  " + input.topic()));
      status.outputs().forEach(output -> terminal.say("  writes " + output.topic()));
    }
    return Exit.DONE;
  }

  private static String line(Deployed.Change change) {
    String detail = change.detail().isEmpty() ? "" : " (" + change.detail() + ")";
    return "%-8s%s%s".formatted(change.kind(), change.subject(), detail);
  }
}
