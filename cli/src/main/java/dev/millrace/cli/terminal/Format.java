package dev.millrace.cli.terminal;

/** How rows are printed. */
public enum Format {
  TABLE,
  JSON,
  CSV;

  public RowPrinter printer(Terminal terminal) {
    return switch (this) {
      case TABLE -> new TablePrinter(terminal);
      case JSON -> (heading, json) -> terminal.print(json);
      case CSV -> new CsvPrinter(terminal);
    };
  }
}
