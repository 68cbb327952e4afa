package dev.millrace.server.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.plan.Plan;
import dev.millrace.model.status.Diagnosis;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.runtime.report.TaskFigures;
import dev.millrace.runtime.report.Totals;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The causes that a running cluster shows too briefly for a test to see. */
class WaitingTest {
  private static final long NONE = TaskFigures.NO_TIME;
  private static final String TEXT =
      """
      CREATE INPUT STREAM S SCHEMA (t TIMESTAMP)
        PROPERTIES TIMESTAMP COLUMN = t, OUT OF ORDER DELAY = 90 SECONDS, MAXIMUM DELAY = 2 SECONDS;
      INSERT INTO Out SELECT t FROM S;
      """;
  private static final Plan PLAN =
      Stager.plan(
          Compiler.compile(new ProjectText("p", "p", Map.of("p", TEXT), Map.of()), Target.CLUSTER)
              .program(),
          Layout.of(2));

  @Test
  void aRestoreShowsItsProgressAndAMovingTaskCountsOnce() {
    var restores = List.of(new Diagnosis.Restore("s", 1, 500, 2_000));
    var node = new Diagnosis.Node("b", "b:1", "starting", null, 0, 0, 0, restores);
    assertThat(sentences(List.of(node), task(0, 5, 5, 0, 1), task(0, 6, 6, 0, 1)))
        .containsExactly(
            "1 of 2 tasks are not running",
            "b is restoring state from Kafka: 25%, 500 of 2,000 records");
  }

  @Test
  void theClockWaitsForThePartitionThatHasPromisedLeast() {
    assertThat(sentences(List.of(), task(0, 9, 9, 70, 1), task(1, 5, 5, 4_000, 1)))
        .containsExactly(
            "S is 4,070 records behind the end of p.S",
            "the clock waits for partition 1 of S, which has 4,000 records left to read");
    assertThat(sentences(List.of(), task(0, 5, 95, 0, 1), task(1, NONE, NONE, 0, 0)))
        .singleElement()
        .asString()
        .contains("rows wait for partition 1 of S", "is 1m30s", "MAXIMUM DELAY 2s");
    assertThat(sentences(List.of(), task(0, NONE, NONE, 0, 0), task(1, NONE, NONE, 0, 0)))
        .containsExactly("S has had no record from p.S");
  }

  private static List<String> sentences(List<Diagnosis.Node> nodes, TaskFigures... tasks) {
    return new Waiting(PLAN, new Totals(PLAN, List.of(tasks)), nodes).sentences(List.of());
  }

  private static TaskFigures task(int number, long promise, long newest, long lag, long read) {
    var counts = List.of(new TaskFigures.Count("READ", "S", read));
    String stage = PLAN.stages().get(0).id();
    return new TaskFigures(stage, number, promise, promise, newest, lag, counts, List.of(), 0);
  }
}
