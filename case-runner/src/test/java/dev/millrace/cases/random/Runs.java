package dev.millrace.cases.random;

import dev.millrace.cases.random.naive.NaiveRun;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.Stage;
import dev.millrace.planner.Compiler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Runs a scenario. */
final class Runs {
  private Runs() {}

  static Observed naive(Scenario scenario, Program program) {
    NaiveRun run = new NaiveRun(program);
    for (List<Line> backlog : scenario.backlogs()) {
      List<Line> rows = new ArrayList<>(backlog.subList(0, backlog.size() - 1));
      rows.sort(
          Comparator.comparingLong(Line::time).thenComparingInt(line -> inputOf(line, program)));
      rows.forEach(line -> run.take(program.inputs().get(inputOf(line, program)), line.row()));
      run.advanceTo(backlog.get(backlog.size() - 1).time());
    }
    return new Observed(run.published(), run.publicRows());
  }

  static Observed engine(Scenario scenario, Plan plan, RunOptions options) {
    Program program = plan.program();
    Observed observed = new Observed(new TreeMap<>(), new TreeMap<>());
    try (LocalRun run =
        new LocalRun(plan, options, (stream, row) -> add(observed.streams(), stream, row))) {
      for (Line line : scenario.lines()) {
        if (line.stream() == null) {
          run.heartbeat(line.time());
          run.settle();
        } else {
          int input = inputOf(line, program);
          run.offer(
              input,
              run.partitionOf(input, line.row()),
              decoded(line.row(), plan.stages().get(input)),
              null);
        }
      }
      for (Operator.Publish window : program.operators(Operator.Publish.class)) {
        String sql = "SELECT * FROM " + window.window();
        observed
            .windows()
            .put(window.window(), run.query(Compiler.snapshot(program, sql, List.of())).rows());
      }
    }
    return observed;
  }

  /** As on a cluster, the columns that the plan does not ask for are left NULL. */
  private static Row decoded(Row row, Stage stage) {
    Row pruned = new Row(row.width()).at(row.time());
    Objects.requireNonNull(stage.feed())
        .columns()
        .forEach(column -> pruned.copy(column, row, column));
    return pruned;
  }

  private static void add(Map<String, List<Row>> streams, String stream, Row row) {
    if (!stream.equals(ErrorStream.NAME)) {
      streams.computeIfAbsent(stream, unused -> new ArrayList<>()).add(row);
    } else if (!row.getString(2).equals(ErrorStream.Reason.EXPRESSION.word())) {
      throw new IllegalStateException("rejected as " + row.getString(2) + ": " + row.getString(3));
    }
  }

  private static int inputOf(Line line, Program program) {
    return program.inputs().stream().map(Input::name).toList().indexOf(line.stream());
  }
}
