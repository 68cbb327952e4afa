package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.local.RunOptions.Restarts;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Limits;
import dev.millrace.state.store.MemoryStore;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What patterns and sequences store, and how they bear more rows than a case can hold. */
class LargeMatchesTest {
  private static final String STREAMS =
      """
      CREATE INPUT STREAM A SCHEMA (id INTEGER, n INTEGER);
      CREATE INPUT STREAM B SCHEMA (id INTEGER, n INTEGER);
      CREATE INPUT STREAM C SCHEMA (id INTEGER, n INTEGER);
      """;

  /** Bytes enough for the tasks' own records, and a counter or two. */
  private static final int ALWAYS_STORED = 2_000;

  private static final int ROWS = 5_000;

  @Test
  void anExplodingPatternIsReportedAndGoesOn() {
    Limits usual = Limits.DEFAULT;
    int rows = (int) Math.sqrt(usual.resultsPerRow()) + 1;
    try (Project project =
        project(
            "SELECT A.n, B.n FROM A, B, C MATCHING [1 HOUR: A, B, C] ON A.id = B.id = C.id;", 3)) {
      for (String stream : List.of("A", "B")) {
        IntStream.range(0, rows).forEach(n -> project.offer(stream, 1, 1, n));
        project.offer(stream, 1, 2, -1);
      }
      project.offer("C", 2, 1, 0);
      project.offer("C", 3, 2, 0);
      project.reach(4);
      assertThat(project.published("Result")).containsExactly(List.of(3L, -1L, -1L));
      assertReported(project, 2, "results-per-row");
    }
  }

  @Test
  void aSearchThatFindsNothingEndsToo() {
    try (Project project =
        project(
            """
            SELECT X.n FROM A X, A Y, A Z, B MATCHING [1 HOUR: X, Y, Z, B]
            WHERE X.n + Y.n + Z.n < B.n;
            """,
            1)) {
      IntStream.range(0, ROWS).forEach(n -> project.offer("A", 1, 0, 1));
      project.offer("B", 2, 0, 0);
      project.reach(3);
      assertReported(project, 2, "tries");
    }
  }

  /** Were all combinations made first, each C would pass the limit. */
  @Test
  void onceTakesTheOldestRowsWithoutTryingTheOthers() {
    try (Project project =
        project("SELECT A.n, B.n, C.n FROM A, B, C MATCHING ONCE [1 HOUR: A, B, C];", 1)) {
      for (String stream : List.of("A", "B", "C")) {
        IntStream.range(0, ROWS).forEach(n -> project.offer(stream, 1, 0, n));
      }
      project.reach(2);
      assertThat(project.published("Result"))
          .isEqualTo(
              IntStream.range(0, ROWS).mapToObj(n -> List.of(1L, 0L + n, 0L + n, 0L + n)).toList());
      assertThat(project.published(ErrorStream.NAME)).isEmpty();
      assertThat(project.storedBytes()).isLessThan(ALWAYS_STORED);
    }
  }

  /** They leave in pieces, between which the tasks are rebuilt, and with hardly any cache. */
  @ParameterizedTest
  @ValueSource(strings = {"A, B, C", "B, A, C"})
  void manyAbsencesOfOneInstantKeepTheirOrder(String from) {
    String text =
        """
        CREATE LOCAL STREAM Found AS
          SELECT A.n FROM %s MATCHING ONCE [9 SECONDS: A, B, !C] ON A.id = B.id = C.id;
        SELECT n FROM Found;
        INSERT INTO Breaks SELECT n FROM Found WHERE n <> PREV(n) + 1;
        """
            .formatted(from);
    RunOptions options =
        RunOptions.PLAIN
            .shuffledBy(1)
            .restarting(Restarts.SOMETIMES)
            .storedIn(MemoryStore::new, 20_000);
    try (Project project = new Project(STREAMS + text, 2, options)) {
      for (String stream : List.of("A", "B")) {
        IntStream.range(0, ROWS).forEach(n -> project.offer(stream, 1, n % 1500, n));
      }
      project.reach(10);
      assertThat(project.published("Result")).hasSize(ROWS);
      assertThat(project.published("Breaks")).isEmpty();
    }
  }

  /** Each id has a row of A at second 1, with n = 1, and one of B at second 2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          A, B MATCHING [9 SECONDS: A, B] ON A.id = B.id;                             10
          A, B MATCHING [9 SECONDS: A, B] ON A.id = B.id WHERE A.n > 1;               0
          A, B MATCHING ONCE [9 SECONDS: A, B] ON A.id = B.id;                        0
          A, B MATCHING [9 SECONDS: A, !B] ON A.id = B.id;                            0
          A, B, C MATCHING [9 SECONDS: A, !B, C] ON A.id = B.id = C.id;               0
          A, B, C MATCHING [9 SECONDS: A, B, C] ON A.id = B.id = C.id;                10
          A, B, C MATCHING [9 SECONDS: C, A, B] ON A.id = B.id = C.id;                0
          A, B, C MATCHING [9 SECONDS: [3 SECONDS: A, C] || B] ON A.id = B.id = C.id; 4
          A, B MATCHING [9 SECONDS: A && B] ON A.id = B.id;                           11
          A AS (X, Y) PARTITION BY id WHERE X.n > 1;                                  0
          A AS (X, *Y, Z) PARTITION BY id WITHIN 5 SECONDS;                           6
          A AS (*X) PARTITION BY id WITHIN 5 SECONDS WHERE COUNT(*X) > 1;             6
          """)
  void rowsGoWhenTheyCanMatchNoMore(String from, int second) {
    try (Project project = project("SELECT 1 FROM " + from + ";", 1)) {
      IntStream.range(0, 200).forEach(id -> project.offer("A", 1, id, 1));
      IntStream.range(0, 200).forEach(id -> project.offer("B", 2, id, 1));
      if (second > 0) {
        project.reach(second - 1);
        assertThat(project.storedBytes()).isGreaterThan(ALWAYS_STORED);
      }
      project.reach(Math.max(2, second));
      assertThat(project.storedBytes()).isLessThan(ALWAYS_STORED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"(*Y, Z)", "(X, *Y)"})
  void aRunThatNoRetryNeedsIsNotStored(String variables) {
    try (Project project =
        project("SELECT COUNT(*Y), SUM(*Y.n) FROM A AS " + variables + " WHERE Y.n > 0;", 1)) {
      IntStream.range(0, 10 * ROWS).forEach(n -> project.offer("A", 1, 0, 2));
      project.reach(2);
      assertThat(project.storedBytes()).isLessThan(ALWAYS_STORED);
      project.offer("A", 3, 0, 0);
      project.reach(4);
      long count = 10L * ROWS - (variables.contains("X") ? 1 : 0);
      assertThat(project.published("Result")).containsExactly(List.of(3L, count, 2 * count));
    }
  }

  /** Trying the run again from each of its rows would pass the limit. */
  @ParameterizedTest
  @ValueSource(strings = {"(X, *Y, Z)", "(X, *Y, Z) WITHIN 2 SECONDS", "(*Y, Z) WITHIN 2 SECONDS"})
  void aLongRunThatFailsIsNotTriedFromEachOfItsRows(String variables) {
    try (Project project =
        project("SELECT Z.n FROM A AS " + variables + " WHERE Y.n = 1 AND Z.n = 2;", 1)) {
      IntStream.range(0, 4 * ROWS).forEach(n -> project.offer("A", 1, 0, 1));
      List.of(0, 1, 1, 2).forEach(n -> project.offer("A", 3, 0, n));
      project.reach(4);
      assertThat(project.published("Result")).containsExactly(List.of(3L, 2L));
      assertThat(project.published(ErrorStream.NAME)).isEmpty();
    }
  }

  @Test
  void retriesThatCannotBeSparedAreCutShortAndReported() {
    try (Project project =
        project("SELECT Z.n FROM A AS (X, *Y, Z) WHERE Y.n = X.n AND Z.n = 2;", 1)) {
      IntStream.range(0, 4 * ROWS).forEach(n -> project.offer("A", 1, 0, 1));
      project.offer("A", 2, 0, 0);
      List.of(1, 1, 2).forEach(n -> project.offer("A", 3, 0, n));
      project.reach(4);
      assertThat(project.published("Result")).containsExactly(List.of(3L, 2L));
      assertReported(project, 2, "WITHIN");
    }
  }

  private static Project project(String statements, int partitions) {
    return new Project(STREAMS + statements, partitions, RunOptions.PLAIN);
  }

  private static void assertReported(Project project, long second, String words) {
    assertThat(project.published(ErrorStream.NAME))
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error).contains(second, "Result", "limit");
              assertThat(String.valueOf(error.get(4))).contains(words);
            });
  }
}
