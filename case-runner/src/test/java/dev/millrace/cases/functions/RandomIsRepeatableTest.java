package dev.millrace.cases.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.plan.Program;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomIsRepeatableTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT RANDOM() FROM S",
        "SELECT RANDOM() FROM S WINDOW TUMBLING (1 MINUTE) GROUP BY s",
        "SELECT RANDOM() FROM S WINDOW SLIDING (1 MINUTE, 30 SECONDS) GROUP BY s",
        "SELECT RANDOM() FROM S WINDOW SLIDING (1 MINUTE, 30 SECONDS)",
        "SELECT RANDOM() FROM S WINDOW SESSION (1 MINUTE) GROUP BY s",
        "SELECT RANDOM() FROM S A, S B WINDOW TUMBLING (1 MINUTE) WHERE A.s = B.s",
        "SELECT noise() FROM S WINDOW TUMBLING (1 MINUTE) GROUP BY s",
        "SELECT RANDOM() + SUM(RANDOM()) FROM S KEEP 2 SECONDS GROUP BY s",
        "SELECT RANDOM() + COUNT(*) FROM S KEEP 1 MINUTE GROUP BY s"
      })
  void atAnyParallelismAndThroughRestarts(String query) {
    Program program =
        Outcome.compile(
            "CREATE INPUT STREAM S SCHEMA (s STRING);"
                + "CREATE FUNCTION noise() RETURNS FLOAT RETURN RANDOM(); END FUNCTION;"
                + query);
    List<Double> inOneTask = draw(program, 1, RunOptions.PLAIN);
    assertThat(inOneTask).hasSizeGreaterThanOrEqualTo(6).doesNotHaveDuplicates();
    RunOptions disturbed = RunOptions.PLAIN.shuffledBy(1).restarting(RunOptions.Restarts.ALWAYS);
    assertThat(draw(program, 4, disturbed)).containsExactlyInAnyOrderElementsOf(inOneTask);
  }

  private static List<Double> draw(Program program, int partitions, RunOptions options) {
    return Outcome.of(
            program, partitions, options, Outcome.rowsOf("a", "b", "c", "d", "e", "f", "a"))
        .results()
        .stream()
        .filter(row -> !row.isNull(0))
        .map(row -> row.getDouble(0))
        .toList();
  }
}
