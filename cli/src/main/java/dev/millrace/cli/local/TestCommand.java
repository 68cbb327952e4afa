package dev.millrace.cli.local;

import dev.millrace.cases.CaseHost;
import dev.millrace.cases.CaseRunner;
import dev.millrace.cases.LocalHost;
import dev.millrace.cases.Tally;
import dev.millrace.cli.common.Arguments;
import dev.millrace.cli.common.Cleanup;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.server.cases.KafkaHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace test}. */
@Command(
    name = "test",
    header = "Run the cases in .cclt files.",
    footer = {
      "  millrace test examples",
      "  millrace test examples --restart --partitions 5 --seed 7",
      "  millrace test examples --kafka --partitions 3"
    })
public final class TestCommand implements Callable<Integer> {
  private static final String EMBEDDED = "";

  /** Takes the word after {@code --kafka} only if it is an address, so that a path may follow. */
  static final class OptionalAddress implements IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // The type is picocli's choice.
    public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec command) {
      boolean given = !rest.isEmpty() && rest.peek().matches("[^/]+:\\d+");
      option.setValue(given ? rest.pop() : EMBEDDED);
    }
  }

  private final Terminal terminal;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders to search.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--restart",
      description = "Rebuild every operator from its state after each row.")
  private boolean restart;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      converter = Arguments.Partitions.class,
      description = "Split stages N ways, and deliver between them in a random order. Default: 1.")
  private int partitions = 1;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of that order. Default: 0.")
  private long seed;

  @Option(
      names = "--kafka",
      arity = "0..1",
      paramLabel = "HOST:PORT",
      parameterConsumer = OptionalAddress.class,
      description = "Deploy the cases to a real broker: this one, or an embedded one.")
  private @Nullable String kafka;

  public TestCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (kafka != null && restart) {
      throw CommandFailure.usage("--restart works only without --kafka");
    }
    try (Cleanup cleanup = new Cleanup()) {
      CaseHost host = cleanup.start(this::host, CaseHost::close);
      Tally tally =
          new CaseRunner(host)
              .run(
                  paths,
                  line -> {
                    terminal.print(line);
                    terminal.flush();
                  });
      return tally.failed() == 0 ? Exit.DONE : Exit.WRONG;
    }
  }

  private CaseHost host() {
    if (kafka == null) {
      return new LocalHost(partitions, restart, seed);
    }
    return kafka.equals(EMBEDDED)
        ? KafkaHost.embedded(partitions)
        : KafkaHost.at(kafka, partitions);
  }
}
