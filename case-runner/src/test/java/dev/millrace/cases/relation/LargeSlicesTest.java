package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Slices with more rows, groups or panes than one piece of a timer, a page or a limit takes. */
class LargeSlicesTest {
  private static final int KEYS = 2500;
  private static final String STREAMS =
      """
      CREATE INPUT STREAM A SCHEMA (k INTEGER, v INTEGER);
      CREATE INPUT STREAM B SCHEMA (k INTEGER, v INTEGER);
      """;
  private static final RunOptions RESTARTING =
      RunOptions.PLAIN.restarting(RunOptions.Restarts.ALWAYS);

  /** Each query publishes every key in ascending order, in one slice or in two. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT k FROM A WINDOW SLIDING (8 SECONDS, 4 SECONDS) GROUP BY k HAVING SUM(v) = 1",
        "SELECT k FROM A WINDOW SLIDING (8 SECONDS, 4 SECONDS) GROUP BY k HAVING MEDIAN(v) = 1",
        "SELECT k FROM A WINDOW SLIDING (8 SECONDS, 4 SECONDS)",
        "SELECT k FROM A WINDOW SESSION (5 SECONDS) GROUP BY k",
        "SELECT k FROM A WINDOW SESSION (5 SECONDS)",
        "SELECT k FROM A WINDOW TUMBLING (5 SECONDS) ORDER BY k LIMIT 2500",
        "SELECT A.k FROM B RIGHT JOIN A ON A.k = B.k WINDOW SLIDING (8 SECONDS, 4 SECONDS)",
        "SELECT A.k FROM A LEFT JOIN B ON A.k = B.k WINDOW TUMBLING (5 SECONDS) GROUP BY A.k"
      })
  void aCloseResumesAfterEachPieceAndLeavesNothing(String query) {
    String program =
        STREAMS
            + "CREATE LOCAL STREAM Keys AS "
            + query
            + "; INSERT INTO Out SELECT k, (COUNT(*) - 1) % 2500 AS place FROM Keys;";
    try (Project project = new Project(program, 1, RESTARTING)) {
      for (int k = 0; k < KEYS; k++) {
        project.offer("A", 1, k, 1);
      }
      project.reach(15);

      assertThat(project.published("Out"))
          .hasSize(query.contains("SLIDING") ? 2 * KEYS : KEYS)
          .allSatisfy(row -> assertThat(row.get(1)).isEqualTo(row.get(2)));
      assertThat(project.storedEntries()).isLessThan(12);
    }
  }

  @Test
  void panesThatFillManyPagesAreTurnedOverThroughASmallCache() {
    String program =
        STREAMS
            + "INSERT INTO Out SELECT COUNT(*), SUM(v), MIN(v), FIRST(v), LAST(v) FROM A"
            + " WINDOW SLIDING (400 SECONDS, 1 SECOND);";
    RunOptions options = RunOptions.PLAIN.storedIn(RunOptions.PLAIN.stores(), 1);
    try (Project project = new Project(program, 1, options)) {
      for (int second = 0; second < 1000; second++) {
        project.offer("A", second, 0, second);
      }
      project.reach(2000);

      List<List<@Nullable Object>> rows = project.published("Out");
      assertThat(rows).hasSize(1399);
      for (long second = 0; second < rows.size(); second++) {
        long first = Math.max(0, second - 399);
        long last = Math.min(second, 999);
        long count = last - first + 1;
        assertThat(rows.get((int) second))
            .containsExactly(second, count, (first + last) * count / 2, first, first, last);
      }
      assertThat(project.storedEntries()).isLessThan(12);
    }
  }

  @Test
  void withFewKeysOnlyTotalsCrossTheExchange() {
    assertThat(rowsCrossBeforeTheClose(4)).isFalse();
  }

  @Test
  void withManyKeysRowsCrossTheExchangeAsWell() {
    assertThat(rowsCrossBeforeTheClose(20_000)).isTrue();
  }

  @Test
  void aRowWithTooManyPartnersPublishesNoneAndTheOthersAreAnswered() {
    String program =
        STREAMS
            + "INSERT INTO Out SELECT B.v FROM A, B WINDOW TUMBLING (5 SECONDS) WHERE B.v < A.v;";
    Limits usual = Limits.DEFAULT;
    Limits two =
        new Limits(
            2,
            usual.ticksPerJump(),
            usual.functionSteps(),
            usual.functionDepth(),
            usual.snapshotRows(),
            usual.snapshotMillis(),
            usual.recordBytes());
    try (Project project = new Project(program, 1, RunOptions.PLAIN.limitedBy(two))) {
      for (int v = 0; v < 3; v++) {
        project.offer("B", 1, 0, v);
      }
      project.offer("A", 2, 0, 3);
      project.offer("A", 3, 0, 2);
      project.reach(5);

      assertThat(project.published("Out")).containsExactly(List.of(4L, 0L), List.of(4L, 1L));
      assertThat(project.published(ErrorStream.NAME))
          .singleElement()
          .asString()
          .contains("results-per-row");
    }
  }

  /** Sends 40,000 rows of one slice through four partitions, and checks the results. */
  private static boolean rowsCrossBeforeTheClose(int keys) {
    int rows = 40_000;
    String program =
        STREAMS + "INSERT INTO Out SELECT k, SUM(v) FROM A WINDOW TUMBLING (1 DAY) GROUP BY k;";
    try (Project project = new Project(program, 4, RunOptions.PLAIN)) {
      for (int row = 0; row < rows; row++) {
        project.offer("A", row, row % keys, 1);
      }
      project.reach(rows);
      boolean crossed = project.isPending("Out");
      project.reach(86_400);

      assertThat(project.published("Out"))
          .hasSize(keys)
          .allSatisfy(row -> assertThat(row.get(2)).isEqualTo((long) rows / keys));
      return crossed;
    }
  }
}
