package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Limits;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins and OUTPUT clauses with more rows than one piece of a timer, a bucket or a limit takes. */
class LargeStepsTest {
  private static final int KEYS = 2500;

  private static final String STREAMS =
      """
      CREATE INPUT STREAM A SCHEMA (k INTEGER, v INTEGER);
      CREATE INPUT STREAM B SCHEMA (k INTEGER, v INTEGER);
      CREATE INPUT STREAM Known SCHEMA (k INTEGER) PROPERTIES REFERENCE = TRUE;
      """;

  private static final RunOptions RESTARTING =
      RunOptions.PLAIN.restarting(RunOptions.Restarts.ALWAYS);

  /** Each query publishes every key once at one instant, from a timer, in ascending order. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT k FROM A GROUP BY k OUTPUT EVERY 10 SECONDS",
        "SELECT k FROM A GROUP BY k OUTPUT ALL EVERY 10 SECONDS",
        "SELECT DISTINCT k FROM A GROUP BY k, -k ORDER BY k LIMIT 1 PER k OUTPUT EVERY 10 SECONDS",
        "SELECT k FROM A WINDOW TUMBLING (10 SECONDS) GROUP BY k ORDER BY -k DESC",
        "SELECT k FROM A OUTPUT AFTER 9 SECONDS",
        "SELECT A.k FROM A KEEP 9 SECONDS LEFT JOIN B KEEP ALL ON A.k = B.k GROUP BY A.k HAVING COUNT(*) = 0",
        "SELECT k FROM Known"
      })
  void aTimerResumesAfterEachPiece(String query) {
    String program =
        STREAMS
            + "INSERT INTO Keys "
            + query
            + "; INSERT INTO Out SELECT k, COUNT(*) - 1 AS place FROM Keys;";
    try (Project project = new Project(program, 1, RESTARTING)) {
      for (int k = 0; k < KEYS; k++) {
        project.offer(query.endsWith("Known") ? "Known" : "A", 1, k);
      }
      project.reach(15);
      assertThat(project.published("Out"))
          .hasSize(KEYS)
          .allSatisfy(row -> assertThat(row.get(1)).isEqualTo(row.get(2)));
    }
  }

  @Test
  void aKeyWithManyRowsGivesThemOldestFirstThroughASmallCache() {
    String program =
        STREAMS + "INSERT INTO Out SELECT B.v FROM A, B KEEP 1000 SECONDS WHERE A.k = B.k;";
    RunOptions options = RunOptions.PLAIN.storedIn(RunOptions.PLAIN.stores(), 16 << 10);
    try (Project project = new Project(program, 1, options)) {
      for (int v = 0; v < KEYS; v++) {
        project.offer("B", v, v % 2, v);
      }
      project.offer("A", KEYS, 0);
      project.reach(KEYS);
      assertThat(project.published("Out"))
          .isEqualTo(
              LongStream.range(KEYS - 999, KEYS)
                  .filter(v -> v % 2 == 0)
                  .mapToObj(v -> List.of((long) KEYS, v))
                  .toList());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT A.k FROM A, B KEEP 5 SECONDS WHERE A.k = B.k",
        "SELECT A.k FROM A KEEP 5 SECONDS, B KEEP 5 SECONDS WHERE A.k = B.k AND A.v <= B.v",
        "SELECT A.k, MIN(B.v) FROM A KEEP 5 SECONDS FULL JOIN B KEEP 5 SECONDS ON A.k = B.k GROUP BY A.k",
        "SELECT A.k, MAX(NOW()) FROM A KEEP 5 SECONDS, B KEEP 5 SECONDS WHERE A.k = B.k GROUP BY A.k",
        "SELECT A.k FROM A KEEP 5 SECONDS, B KEEP 5 SECONDS WHERE A.k = B.k GROUP BY A.k OUTPUT ALL EVERY 2 SECONDS",
        "SELECT k, COUNT(*) FROM A KEEP 5 SECONDS GROUP BY k ORDER BY k LIMIT 1 PER k OUTPUT ALL EVERY 2 SECONDS",
        "SELECT k FROM A GROUP BY k OUTPUT FIRST WITHIN 5 SECONDS",
        "SELECT k FROM A OUTPUT AFTER 5 SECONDS"
      })
  void keysThatHaveExpiredLeaveNothingInTheStore(String query) {
    String program =
        STREAMS
            + """
            CREATE PUBLIC WINDOW W SCHEMA (k INTEGER, v INTEGER) KEEP 5 SECONDS PROPERTIES INDEXCOLUMNS = 'v';
            INSERT INTO W SELECT * FROM A;
            INSERT INTO Out %s;
            """
                .formatted(query);
    assertThat(entriesLeft(program, KEYS)).isEqualTo(entriesLeft(program, 40));
  }

  @Test
  void aRowWithTooManyResultsPublishesNoneAndTheNextIsAnswered() {
    String program = STREAMS + "INSERT INTO Out SELECT B.v FROM A, B KEEP ALL WHERE B.v < A.v;";
    try (Project project = new Project(program, 1, RunOptions.PLAIN.limitedBy(limits(2, 100)))) {
      for (int v = 0; v < 3; v++) {
        project.offer("B", 1, 0, v);
      }
      project.offer("A", 2, 0, 3);
      project.offer("A", 3, 0, 2);
      project.reach(3);
      assertThat(project.published("Out")).containsExactly(List.of(3L, 0L), List.of(3L, 1L));
      assertThat(project.published(ErrorStream.NAME))
          .singleElement()
          .asString()
          .contains("results-per-row");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VALUES (1) OUTPUT EVERY 1 DAY",
        "VALUES (1) OUTPUT AT '00:00'",
        "SELECT v FROM A OUTPUT ALL EVERY 1 DAY"
      })
  void ofTheTicksInOneJumpTheLastOnesFire(String query) {
    long day = 86_400;
    String program =
        STREAMS + "CREATE OUTPUT STREAM Out SCHEMA (n INTEGER); INSERT INTO Out " + query;
    try (Project project = new Project(program, 1, RunOptions.PLAIN.limitedBy(limits(100, 3)))) {
      project.offer("A", 1, 0, 1);
      project.reach(day);
      project.reach(1000 * day);
      assertThat(project.published("Out").stream().map(row -> row.get(0)))
          .containsExactly(day, 998 * day, 999 * day, 1000 * day);
      assertThat(project.published(ErrorStream.NAME))
          .singleElement()
          .asString()
          .contains("ticks-per-jump");
    }
  }

  /** Passes rows with so many keys through, and a hundred with one key, until all have expired. */
  private static int entriesLeft(String program, int keys) {
    try (Project project = new Project(program, 2, RunOptions.PLAIN)) {
      for (String stream : List.of("B", "A")) {
        for (int i = 0; i < keys + 100; i++) {
          project.offer(stream, stream.equals("B") ? 1 : 2, Math.max(i, 99), i);
        }
      }
      project.reach(3);
      int whileHeld = project.storedEntries();
      project.reach(30);
      assertThat(project.storedEntries()).isLessThan(whileHeld);
      return project.storedEntries();
    }
  }

  private static Limits limits(int resultsPerRow, int ticksPerJump) {
    Limits usual = Limits.DEFAULT;
    return new Limits(
        resultsPerRow,
        ticksPerJump,
        usual.functionSteps(),
        usual.functionDepth(),
        usual.snapshotRows(),
        usual.snapshotMillis(),
        usual.recordBytes());
  }
}
