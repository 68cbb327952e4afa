package dev.millrace.cli;

import dev.millrace.cli.client.ConsumeCommand;
import dev.millrace.cli.client.DeployCommand;
import dev.millrace.cli.client.DropCommand;
import dev.millrace.cli.client.ErrorsCommand;
import dev.millrace.cli.client.ListCommand;
import dev.millrace.cli.client.ProduceCommand;
import dev.millrace.cli.client.QueryCommand;
import dev.millrace.cli.client.StartCommand;
import dev.millrace.cli.client.StatusCommand;
import dev.millrace.cli.client.StopCommand;
import dev.millrace.cli.common.Arguments;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.VerboseOption;
import dev.millrace.cli.local.CheckCommand;
import dev.millrace.cli.local.ExplainCommand;
import dev.millrace.cli.local.InferCommand;
import dev.millrace.cli.local.RunCommand;
import dev.millrace.cli.local.TestCommand;
import dev.millrace.cli.serve.BrokerCommand;
import dev.millrace.cli.serve.DemoCommand;
import dev.millrace.cli.serve.ServerCommand;
import dev.millrace.cli.serve.UserCommand;
import dev.millrace.cli.shell.Commands;
import dev.millrace.cli.shell.CompletionCommand;
import dev.millrace.cli.shell.ShellCommand;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.server.status.Release;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
    name = "millrace",
    header = "Continuous queries on Apache Kafka.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nTo begin:%n",
    footer = {
      "  millrace demo",
      "  millrace run examples/trades.ccl --input Trades=examples/trades.jsonl",
      "  millrace COMMAND --help",
      "",
      "Exit codes: 0 done, 1 wrong program, data or request, 2 bad usage, 3 server or Kafka out of reach."
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = VerboseOption.NAME,
      scope = ScopeType.INHERIT,
      description = "Show stack traces, and log more.")
  boolean verbose;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(Terminal.ofProcess(), arguments));
  }

  /** Runs one command, and gives its exit code. */
  public static int run(Terminal terminal, String... arguments) {
    Main main = new Main();
    try {
      int exitCode = execute(commandLine(main, terminal, arguments).parseArgs(arguments), terminal);
      terminal.flush();
      return exitCode;
    } catch (Exception | VirtualMachineError | LinkageError | AssertionError failure) {
      return Failures.report(failure, terminal, main.verbose);
    }
  }

  private static CommandLine commandLine(Main main, Terminal terminal, String[] arguments) {
    List<Callable<Integer>> all =
        List.of(
            new DemoCommand(terminal, Main::run),
            new RunCommand(terminal),
            new TestCommand(terminal),
            new CheckCommand(terminal),
            new InferCommand(terminal),
            new ExplainCommand(terminal),
            new BrokerCommand(terminal),
            new ServerCommand(terminal),
            new UserCommand(terminal),
            new DeployCommand(terminal),
            new ListCommand(terminal),
            new StatusCommand(terminal),
            new StopCommand(terminal),
            new StartCommand(terminal),
            new DropCommand(terminal),
            new ProduceCommand(terminal),
            new ConsumeCommand(terminal),
            new ErrorsCommand(terminal),
            new QueryCommand(terminal),
            new ShellCommand(terminal, new AllCommands(main, terminal)),
            new CompletionCommand(terminal, new AllCommands(main, terminal)));
    // Reading every command's options would be a good part of a short command's time.
    String first = arguments.length == 0 ? "" : arguments[0];
    List<Callable<Integer>> named =
        all.stream()
            .filter(command -> command.getClass().getAnnotation(Command.class).name().equals(first))
            .toList();
    CommandLine commands = new CommandLine(main);
    (named.isEmpty() ? all : named).forEach(commands::addSubcommand);
    Arguments.register(commands);
    return commands.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }

  private record AllCommands(Main main, Terminal terminal) implements Commands {
    @Override
    public Map<String, CommandSpec> all() {
      return commandLine(new Main(), terminal, new String[0])
          .getCommandSpec()
          .subcommands()
          .values()
          .stream()
          .collect(
              Collectors.toMap(
                  CommandLine::getCommandName,
                  CommandLine::getCommandSpec,
                  (one, other) -> one,
                  LinkedHashMap::new));
    }

    @Override
    public int run(Terminal on, String... arguments) {
      return Main.run(on, arguments);
    }

    @Override
    public int report(Throwable failure, Terminal on) {
      return Failures.report(failure, on, main.verbose);
    }
  }

  private static int execute(ParseResult parsed, Terminal terminal) throws Exception {
    if (parsed.isVersionHelpRequested()) {
      terminal.print("millrace " + Release.version());
      return Exit.DONE;
    }
    ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
      terminal.print(usage(chosen));
      return Exit.DONE;
    }
    if (chosen.commandSpec().userObject() instanceof Callable<?> command) {
      return (Integer) command.call();
    }
    terminal.say(usage(chosen));
    return Exit.USAGE;
  }

  private static String usage(ParseResult command) {
    var message = command.commandSpec().usageMessage();
    message.width(100).longOptionsMaxWidth(36).sortOptions(false).abbreviateSynopsis(true);
    if (command.commandSpec().parent() != null) {
      message.footerHeading("%nExamples:%n");
    }
    return command.commandSpec().commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF).strip();
  }
}
