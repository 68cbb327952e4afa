package dev.millrace.planner.explain;

import java.util.List;

/** A report as indented lines. */
final class ReportText {
  private final StringBuilder text = new StringBuilder();

  private ReportText() {}

  static String of(Report report) {
    ReportText lines = new ReportText();
    lines.add(0, "project " + report.project() + ": " + count(report.stages().size(), "stage"));
    report.stages().forEach(lines::stage);
    if (!report.adapters().isEmpty()) {
      lines.add(0, "");
    }
    report.adapters().forEach(lines::adapter);
    if (!report.warnings().isEmpty()) {
      lines.add(0, "");
    }
    report.warnings().forEach(warning -> lines.add(0, "warning: " + warning));
    return lines.text.toString();
  }

  static String count(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  static String headline(Report.OperatorPart operator) {
    String from = operator.reads().isEmpty() ? "" : " of " + String.join(", ", operator.reads());
    String into =
        operator.writes().isEmpty() ? "" : " into " + String.join(", ", operator.writes());
    return operator.kind() + from + into;
  }

  private void stage(Report.StagePart stage) {
    add(0, "");
    add(0, "stage " + stage.id() + " (" + count(stage.tasks(), "task") + ")");
    add(1, "split: " + stage.split());
    if (stage.input() != null) {
      add(1, "input " + stage.input() + columns(stage.columns()));
    }
    for (Report.OperatorPart operator : stage.operators()) {
      add(1, headline(operator));
      operator.state().forEach(state -> add(2, "state: " + state));
      operator.indexes().forEach(index -> add(2, "index: " + index));
    }
    for (Report.Exchange exchange : stage.exchanges()) {
      String where = exchange.filter() == null ? "" : " where " + exchange.filter();
      add(
          1,
          "exchange %s%s%s -> %s, %s"
              .formatted(
                  exchange.channel(),
                  columns(exchange.columns()),
                  where,
                  exchange.to(),
                  exchange.how()));
    }
  }

  private void adapter(Report.AdapterPart adapter) {
    add(
        0,
        "adapter %s: %s %s of %s"
            .formatted(adapter.name(), adapter.type(), adapter.direction(), adapter.stream()));
  }

  private static String columns(List<String> names) {
    return " (" + (names.isEmpty() ? "no columns" : String.join(", ", names)) + ")";
  }

  private void add(int depth, String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }
}
