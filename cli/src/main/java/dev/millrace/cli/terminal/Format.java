package dev.millrace.cli.terminal;

/** How rows are printed. */
public enum Format {
  TABLE,
  JSON,
  CSV,
  /** CSV that is safe to open in a spreadsheet. */
  SPREADSHEET;

  public boolean isCsv() {
    return this == CSV || this == SPREADSHEET;
  }

  public RowPrinter printer(Terminal terminal) {
    return switch (this) {
      case TABLE -> new TablePrinter(terminal);
      case JSON -> (heading, json) -> terminal.print(json);
      case CSV, SPREADSHEET -> new CsvPrinter(terminal, this == SPREADSHEET);
    };
  }
}
