package dev.millrace.cli.local;

import dev.millrace.cli.common.Arguments;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.ProgramOptions;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.explain.Explanation;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.server.settings.Settings;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code millrace explain}. */
@Command(
    name = "explain",
    header = "Show a program's stages, exchanges, indexes and state.",
    footer = {
      "  millrace explain examples/trades.ccl --partitions 12",
      "  millrace explain examples/trades.ccl --format dot | dot -Tsvg > plan.svg"
    })
public final class ExplainCommand implements Callable<Integer> {
  enum PlanFormat {
    TEXT,
    JSON,
    DOT
  }

  private final Terminal terminal;

  @Mixin private ProgramOptions program = new ProgramOptions();

  @Option(
      names = "--partitions",
      paramLabel = "N",
      converter = Arguments.Partitions.class,
      description = "Plan for this many partitions. Default: " + Settings.DEFAULT_PARTITIONS + ".")
  private @Nullable Integer partitions;

  @Option(names = "--format", paramLabel = "text|json|dot", description = "Default: text.")
  private PlanFormat format = PlanFormat.TEXT;

  public ExplainCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Settings settings = program.settings();
    Compiled compiled =
        Compiler.compile(program.read(terminal), Target.CLUSTER, settings.textLimits());
    compiled.warnings().forEach(warning -> terminal.say(warning.render()));
    Layout layout = Layout.of(Objects.requireNonNullElse(partitions, settings.partitions()));
    Explanation explanation = Explanation.of(Stager.plan(compiled.program(), layout));
    String shown =
        switch (format) {
          case TEXT -> explanation.text();
          case JSON -> explanation.json();
          case DOT -> explanation.dot();
        };
    terminal.print(shown.stripTrailing());
    return Exit.DONE;
  }
}
