package dev.millrace.cli.client;

import dev.millrace.cli.terminal.Format;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import dev.millrace.model.status.Diagnosis;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Shows a project's statements and nodes as tables. */
final class DiagnosisPrinter {
  private DiagnosisPrinter() {}

  static void print(Diagnosis diagnosis, Terminal terminal) {
    List<List<Object>> statements = new ArrayList<>();
    for (Diagnosis.Statement each : diagnosis.statements()) {
      statements.add(
          List.of(
              each.into(),
              each.rowsIn(),
              each.rowsOut(),
              each.rejected(),
              (long) each.timers(),
              Objects.requireNonNullElse(each.nextTimer(), "")));
    }
    table(
        terminal,
        statements,
        text("statement"),
        number("in"),
        number("out"),
        number("rejected"),
        number("timers"),
        text("next timer"));
    List<List<Object>> nodes = new ArrayList<>();
    for (Diagnosis.Node node : diagnosis.nodes()) {
      nodes.add(
          List.of(
              node.node(),
              node.state(),
              (long) node.tasks(),
              (long) node.standbyTasks(),
              (long) node.restoring().size(),
              size(node.stateBytes())));
    }
    table(
        terminal,
        nodes,
        text("node"),
        text("state"),
        number("tasks"),
        number("standby"),
        number("restoring"),
        text("size"));
  }

  /** Such as "1.5 GB", in powers of 1024 as the settings are. */
  static String size(long bytes) {
    int power = Math.min(4, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %cB", bytes / Math.pow(1024, power), "KMGT".charAt(power - 1));
  }

  private static void table(Terminal terminal, List<List<Object>> rows, Column... columns) {
    if (!rows.isEmpty()) {
      terminal.print("");
      Format.TABLE.printer(terminal).printAll(new Heading(null, List.of(columns)), rows);
    }
  }

  private static Column text(String name) {
    return new Column(name, Type.STRING);
  }

  private static Column number(String name) {
    return new Column(name, Type.LONG);
  }
}
