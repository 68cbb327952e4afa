package dev.millrace.cases.functions;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a program publishes for rows on the only partition of its only input. */
record Outcome(List<Row> results, List<String> errorDetails) {
  private static final int DETAIL = 3;

  static Program compile(String text) {
    return Compiler.compile(ProjectText.of("functions", text), Target.CASE).program();
  }

  /** Rows of one STRING, two to a second. */
  static List<Row> rowsOf(String... values) {
    List<Row> rows = new ArrayList<>();
    for (String value : values) {
      Row row = new Row(1);
      row.setObject(0, value);
      row.setTime(rows.size() / 2 * 1_000_000L);
      rows.add(row);
    }
    return rows;
  }

  static Outcome of(Program program, int partitions, RunOptions options, List<Row> rows) {
    Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
    Layout layout = new Layout(partitions, Map.of(program.inputs().get(0).name(), 1));
    try (LocalRun run = new LocalRun(Stager.plan(program, layout), options, outcome::take)) {
      rows.forEach(row -> run.offer(0, 0, row, null));
      run.finish(0);
      run.drain();
    }
    return outcome;
  }

  private void take(String stream, Row row) {
    if (stream.equals("Result")) {
      results.add(row);
    } else {
      errorDetails.add(row.getString(DETAIL));
    }
  }
}
