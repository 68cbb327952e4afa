package dev.millrace.cli.common;

import dev.millrace.cli.terminal.Format;
import dev.millrace.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says how rows are printed. */
public final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "table|json|csv|spreadsheet",
      description =
          "Default: a table on a terminal, otherwise JSON lines. spreadsheet is CSV whose text cannot run as a formula.")
  private @Nullable Format format;

  public Format on(Terminal terminal) {
    if (format != null) {
      return format;
    }
    return terminal.interactive() ? Format.TABLE : Format.JSON;
  }
}
