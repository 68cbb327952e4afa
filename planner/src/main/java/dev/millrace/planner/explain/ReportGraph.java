package dev.millrace.planner.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A report in Graphviz's language: a box for each stage and an arrow for each exchange. */
final class ReportGraph {
  private ReportGraph() {}

  static String of(Report report) {
    StringBuilder dot = new StringBuilder("digraph \"" + escape(report.project()) + "\" {\n");
    dot.append("  rankdir=LR;\n  node [shape=box];\n");
    for (Report.StagePart stage : report.stages()) {
      List<String> lines = new ArrayList<>();
      lines.add(stage.id() + " (" + ReportText.count(stage.tasks(), "task") + ")");
      lines.add(stage.split());
      for (Report.OperatorPart operator : stage.operators()) {
        lines.add(ReportText.headline(operator));
        operator.state().forEach(state -> lines.add("    state: " + state));
        operator.indexes().forEach(index -> lines.add("    index: " + index));
      }
      dot.append("  \"%s\" [label=%s];\n".formatted(stage.id(), label(lines)));
      for (Report.Exchange exchange : stage.exchanges()) {
        String label = label(List.of(exchange.channel(), exchange.how()));
        dot.append("  \"%s\" -> \"%s\" [label=%s];\n".formatted(stage.id(), exchange.to(), label));
      }
    }
    return dot.append("}\n").toString();
  }

  private static String label(List<String> lines) {
    return lines.stream()
        .map(line -> escape(line) + "\\l")
        .collect(Collectors.joining("", "\"", "\""));
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("\\R", " ");
  }
}
