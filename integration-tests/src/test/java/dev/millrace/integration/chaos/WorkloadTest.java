package dev.millrace.integration.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunListener;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Replan;
import dev.millrace.planner.stage.Stager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The chaos test's own computation agrees with a run that has no faults, so a difference there is
 * theirs.
 */
class WorkloadTest {
  private static final int CUT = 1_500;
  private static final int EVENTS = 4_000;

  @Test
  void aRunWithARedeployAndNoBrokerGivesTheExpectedRows() {
    Map<String, List<String>> expected = Workload.lasting(EVENTS);
    Map<String, List<String>> published = new HashMap<>();
    Program changed = compile(1);
    RunListener listener =
        (stream, row) -> {
          List<Type> types = changed.channel(stream).schema().types();
          String values =
              IntStream.range(0, types.size())
                  .mapToObj(column -> " " + row.boxed(column, types.get(column)))
                  .collect(Collectors.joining());
          published
              .computeIfAbsent(
                  expected.containsKey(stream) ? stream : "front", key -> new ArrayList<>())
              .add(Micros.toMillis(row.time()) + values);
        };
    Plan plan = Stager.plan(compile(0), Layout.of(Rig.PARTITIONS));
    LocalRun first = new LocalRun(plan, RunOptions.PLAIN, listener);
    feed(first, 0, CUT);
    try (LocalRun second = first.redeploy(Replan.of(changed, Map.of(), plan).plan())) {
      feed(second, CUT, EVENTS);
      second.drain();
    }

    expected.put("front", Workload.passing(CUT, EVENTS));
    expected.forEach(
        (stream, rows) ->
            assertThat(published.getOrDefault(stream, List.of()).stream().sorted().toList())
                .as(stream)
                .isEqualTo(rows.stream().sorted().toList()));
  }

  private static void feed(LocalRun run, int from, int to) {
    for (int id = from; id < to; id++) {
      Workload.Event event = Workload.Event.number(id);
      Row row = new Row(5).at(id * Micros.PER_MILLI);
      row.setLong(0, row.time());
      row.setLong(1, id);
      row.setObject(2, event.symbol());
      row.setObject(3, event.broker());
      row.setLong(4, event.amount());
      run.offer(event.isQuote() ? 1 : 0, id % Rig.PARTITIONS, row, null);
    }
    run.settle();
  }

  private static Program compile(int version) {
    return Compiler.compile(
            ProjectText.of(Workload.PROJECT, Workload.program(version)), Target.CLUSTER)
        .program();
  }
}
