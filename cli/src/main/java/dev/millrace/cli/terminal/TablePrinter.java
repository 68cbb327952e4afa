package dev.millrace.cli.terminal;

import dev.millrace.model.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prints aligned columns. It holds some rows back, to size the columns and to keep each stream's
 * rows together. The header is repeated when the stream changes or a column has to grow.
 */
final class TablePrinter implements RowPrinter {
  private static final int HELD_ROWS = 2_000;
  private static final int HELD_BYTES = 4 << 20;

  /** A longer value is printed whole, but does not widen its column. */
  private static final int WIDEST = 60;

  private final Terminal terminal;
  private final Map<Heading, Table> tables = new LinkedHashMap<>();
  private @Nullable Table current;
  private int heldRows;
  private long heldBytes;

  TablePrinter(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void expect(Heading heading) {
    tables.computeIfAbsent(heading, Table::new);
  }

  @Override
  public void print(Heading heading, byte[] json) {
    List<String> cells = new ArrayList<>();
    for (String cell : heading.cells(json)) {
      cells.add(cell == null ? "NULL" : Terminal.oneLine(cell));
    }
    tables.computeIfAbsent(heading, Table::new).add(cells);
    heldBytes += json.length;
    if (++heldRows >= HELD_ROWS || heldBytes >= HELD_BYTES) {
      flush();
    }
  }

  @Override
  public void flush() {
    for (Table table : tables.values()) {
      boolean emptyAnswer = table.heading.stream() == null && current == null;
      if (!table.held.isEmpty() || emptyAnswer) {
        if (table != current || table.grown) {
          header(table);
        }
        table.held.forEach(cells -> terminal.print(table.line(cells)));
        table.held.clear();
      }
    }
    heldRows = 0;
    heldBytes = 0;
  }

  private void header(Table table) {
    if (current != null) {
      terminal.print("");
    }
    if (table.heading.stream() != null) {
      terminal.print(table.heading.stream());
    }
    terminal.print(table.line(table.names));
    terminal.print(table.line(Arrays.stream(table.widths).mapToObj("─"::repeat).toList()));
    current = table;
    table.grown = false;
  }

  /** About how many columns of a terminal a text takes. */
  private static int width(String text) {
    return text.codePoints().map(TablePrinter::width).sum();
  }

  private static int width(int c) {
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (c >= 0x2E80 && c <= 0xA4CF)
            || (c >= 0xAC00 && c <= 0xD7A3)
            || (c >= 0xFF00 && c <= 0xFF60)
            || (c >= 0x1F300 && c <= 0x3FFFD);
    return wide ? 2 : 1;
  }

  private static final class Table {
    final Heading heading;
    final List<Column> columns;
    final List<String> names;
    final int[] widths;
    final List<List<String>> held = new ArrayList<>();
    boolean grown;

    Table(Heading heading) {
      this.heading = heading;
      columns = heading.shown();
      names = columns.stream().map(column -> Terminal.oneLine(column.name())).toList();
      widths = names.stream().mapToInt(TablePrinter::width).toArray();
    }

    void add(List<String> cells) {
      held.add(cells);
      for (int i = 0; i < widths.length; i++) {
        int width = Math.min(WIDEST, width(cells.get(i)));
        grown |= width > widths[i];
        widths[i] = Math.max(widths[i], width);
      }
    }

    String line(List<String> cells) {
      List<String> padded = new ArrayList<>();
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
        padded.add(
            columns.get(i).type().isNumber() ? padding + cells.get(i) : cells.get(i) + padding);
      }
      return String.join("  ", padded).stripTrailing();
    }
  }
}
