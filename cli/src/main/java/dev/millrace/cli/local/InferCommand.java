package dev.millrace.cli.local;

import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.FileFlags;
import dev.millrace.cli.common.InputFile;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.Limits;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace infer}. */
@Command(
    name = "infer",
    header = "Write the CREATE INPUT STREAM that fits a file of JSON or CSV.",
    footer = {
      "  millrace infer examples/trades.jsonl",
      "  head -n 100000 huge.csv | millrace infer - --name Readings"
    })
public final class InferCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "FILE", description = "It is read to its end; - is stdin.")
  private String path = "";

  @Option(
      names = "--name",
      paramLabel = "STREAM",
      description = "The stream's name. Default: after the file.")
  private @Nullable String name;

  @Mixin private FileFlags flags = new FileFlags();

  public InferCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (InputFile file =
        new InputFile(path, terminal, flags.options(), Limits.DEFAULT.recordBytes(), () -> {})) {
      terminal.print(
          Declaration.of(name == null ? Declaration.nameFor(path) : name, file.sample()));
    }
    return Exit.DONE;
  }
}
