package dev.millrace.cli.client;

import dev.millrace.cli.terminal.Format;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import dev.millrace.model.status.AdapterStatus;
import java.util.List;

/** The table of adapters in {@code millrace status}. */
final class AdapterPrinter {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("adapter", Type.STRING),
          new Column("type", Type.STRING),
          new Column("stream", Type.STRING),
          new Column("state", Type.STRING),
          new Column("node", Type.STRING),
          new Column("rows", Type.LONG),
          new Column("rejected", Type.LONG),
          new Column("lag", Type.LONG));

  private AdapterPrinter() {}

  static void print(List<AdapterStatus> adapters, Terminal terminal) {
    if (!adapters.isEmpty()) {
      terminal.print("");
      Format.TABLE
          .printer(terminal)
          .printAll(
              new Heading(null, COLUMNS), adapters.stream().map(AdapterPrinter::row).toList());
    }
  }

  private static List<Object> row(AdapterStatus adapter) {
    return List.of(
        adapter.name(),
        adapter.type() + " " + adapter.direction(),
        adapter.stream(),
        adapter.state(),
        adapter.node(),
        adapter.rows(),
        adapter.rejected(),
        adapter.lag());
  }
}
