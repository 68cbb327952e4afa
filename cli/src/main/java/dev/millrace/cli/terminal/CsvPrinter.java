package dev.millrace.cli.terminal;

import dev.millrace.model.Column;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints the rows of one heading as RFC 4180 has it. NULL is empty, and an empty string quoted. */
final class CsvPrinter implements RowPrinter {
  private final Terminal terminal;
  private boolean started;

  CsvPrinter(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void expect(Heading heading) {
    if (!started) {
      started = true;
      line(heading.shown().stream().map(Column::name).toList());
    }
  }

  @Override
  public void print(Heading heading, byte[] json) {
    expect(heading);
    line(heading.cells(json));
  }

  private void line(List<? extends @Nullable String> cells) {
    StringJoiner line = new StringJoiner(",");
    for (String cell : cells) {
      line.add(cell == null ? "" : quoted(cell));
    }
    terminal.print(line.toString());
  }

  private static String quoted(String cell) {
    boolean plain = !cell.isEmpty() && cell.chars().noneMatch(c -> ",\"\r\n".indexOf(c) >= 0);
    return plain ? cell : '"' + cell.replace("\"", "\"\"") + '"';
  }
}
