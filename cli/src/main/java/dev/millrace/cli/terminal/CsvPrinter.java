package dev.millrace.cli.terminal;

import dev.millrace.connectors.csv.CsvEncoder;
import org.jspecify.annotations.Nullable;

/** Prints the rows of one heading as CSV. */
final class CsvPrinter implements RowPrinter {
  private final Terminal terminal;
  private final boolean forSpreadsheet;
  private @Nullable CsvEncoder encoder;

  CsvPrinter(Terminal terminal, boolean forSpreadsheet) {
    this.terminal = terminal;
    this.forSpreadsheet = forSpreadsheet;
  }

  @Override
  public void expect(Heading heading) {
    start(heading);
  }

  @Override
  public void print(Heading heading, byte[] json) {
    terminal.print(start(heading).line(heading.cells(json)));
  }

  private CsvEncoder start(Heading heading) {
    if (encoder == null) {
      encoder = new CsvEncoder(heading.shown(), ',', forSpreadsheet);
      // Without the byte order mark, Excel takes UTF-8 for the machine's own encoding.
      terminal.print((forSpreadsheet ? "\uFEFF" : "") + encoder.header());
    }
    return encoder;
  }
}
