package dev.millrace.cli.local;

import static dev.millrace.cli.terminal.Terminal.count;

import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.ProgramOptions;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code millrace check}. */
@Command(
    name = "check",
    header = "Report what is wrong with a program.",
    footer = "  millrace check examples/trades.ccl --param jump=0.02")
public final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private ProgramOptions program = new ProgramOptions();

  public CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ProjectText text = program.read(terminal);
    Compiled compiled = Compiler.compile(text, Target.CLUSTER, program.settings().textLimits());
    compiled.warnings().forEach(warning -> terminal.say(warning.render()));
    int warnings = compiled.warnings().size();
    terminal.say(
        text.main()
            + " is fine"
            + (warnings == 0 ? "." : ", with " + count(warnings, "warning") + "."));
    return Exit.DONE;
  }
}
