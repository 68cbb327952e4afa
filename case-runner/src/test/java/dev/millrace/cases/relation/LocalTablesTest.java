package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.local.RunOptions.Restarts;
import dev.millrace.model.Limits;
import dev.millrace.state.store.MemoryStore;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the tables of an aggregate cost, and what becomes of them when a call passes its budget. */
class LocalTablesTest {
  private static final String STREAM = "CREATE INPUT STREAM S SCHEMA (k LONG, v LONG);";

  /** A row with a value is stored, and one without looks its key up. A scan of 40 rows fails. */
  private static final String DIRECTORY =
      STREAM
          + """
          AGGREGATE directory(key LONG, given LONG) : LONG {
            TABLE t(k LONG, v LONG) %s;
            INITIALIZE: ITERATE: {
              INSERT INTO t VALUES (key, given) WHERE given IS NOT NULL;
              INSERT INTO RETURN %s AND given IS NULL;
            }
          };
          SELECT directory(k, v) FROM S;
          """;

  private static final String BY_KEY =
      "SELECT v FROM (SELECT key AS wanted) JOIN t ON t.k = wanted WHERE TRUE";

  @Test
  void aKeyedLookUpInAMillionRowsTakesAFewStepsAndASmallCache() {
    int rows = 1_000_000;
    try (Project project =
        new Project(
            DIRECTORY.formatted("HASH(k)", BY_KEY),
            1,
            within(40, 100).storedIn(MemoryStore::new, 1 << 20))) {
      fill(project, rows);
      for (long key : List.of(0L, 123_456L, rows - 1L, (long) rows)) {
        project.offer("S", 2, key, null);
      }
      project.reach(2);
      assertThat(project.published("ERRORS")).isEmpty();
      assertThat(values(project)).containsExactly(0L, 3 * 123_456L, 3 * (rows - 1L));
      assertThat(project.storedEntries()).as("pages").isGreaterThan(rows / 64);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"k = key", "k >= key AND k < key + 1", "k IN (key, -1)", "k IN (SELECT key)"})
  void anIndexSparesTheScanThatItsAbsenceCosts(String condition) {
    for (String index : List.of("BTREE(k, v)", "")) {
      String query = "SELECT v FROM t, (SELECT 1) WHERE " + condition;
      try (Project project = new Project(DIRECTORY.formatted(index, query), 1, within(40, 100))) {
        fill(project, 1_000);
        project.offer("S", 2, 700, null);
        project.reach(2);
        assertThat(values(project)).isEqualTo(index.isEmpty() ? List.of() : List.of(2_100L));
        assertThat(project.published("ERRORS").toString().contains("function-steps"))
            .isEqualTo(index.isEmpty());
      }
    }
  }

  @Test
  void aRunawayTableIsUndoneWithItsIndexAndOtherGroupsGoOn() {
    String text =
        STREAM
            + """
            AGGREGATE grow(times LONG) : (n LONG, marked LONG) {
              TABLE t(a LONG) BTREE(a) AS VALUES (0);
              TABLE wide(a LONG);
              INITIALIZE: ITERATE: {
                UPDATE t SET a = a + 1 WHERE a < 3;
                INSERT INTO t SELECT a FROM t WHERE times > 0;
                DELETE FROM t WHERE a = 3 AND times > 1;
                INSERT INTO t SELECT 9 FROM (SELECT 1 UNION SELECT 2), (SELECT 1 UNION SELECT 2) AS b, wide WHERE times > 1;
                INSERT INTO wide SELECT a FROM t WHERE times = 1;
                INSERT INTO RETURN SELECT COUNT(*), (SELECT COUNT(*) FROM t WHERE a = 3) FROM t;
              }
            };
            SELECT grow(v) FROM S GROUP BY k;
            """;
    try (Project project =
        new Project(text, 1, within(1_000_000, 1_000).restarting(Restarts.ALWAYS))) {
      for (int doubling = 0; doubling < 7; doubling++) {
        project.offer("S", 1, 1, 1);
      }
      project.offer("S", 2, 1, 2);
      project.offer("S", 3, 2, 1);
      project.offer("S", 4, 1, 0);
      project.reach(4);
      assertThat(project.published("Result").subList(6, 9))
          .containsExactly(List.of(1L, 128L, 128L), List.of(3L, 2L, 0L), List.of(4L, 128L, 128L));
      assertThat(project.published("ERRORS"))
          .singleElement()
          .asString()
          .contains("limit", "grow", "1000 rows", "undone");
    }
  }

  @Test
  void aRunawayLoopInAScalarFunctionUndoesTheCallAroundIt() {
    String text =
        STREAM
            + """
            CREATE FUNCTION spin(n LONG) RETURNS LONG WHILE n < 0 DO n = -1; END; RETURN n; END FUNCTION;
            AGGREGATE total(x LONG) : LONG {
              TABLE t(a LONG) AS VALUES (0);
              INITIALIZE: ITERATE: { UPDATE t SET a = a + x; INSERT INTO RETURN SELECT a + 0 * spin(x) FROM t; }
            };
            SELECT total(v) FROM S;
            """;
    try (Project project = new Project(text, 1, within(1_000, 100))) {
      List.of(5, -1, 2).forEach(value -> project.offer("S", 1, 0, value));
      project.reach(1);
      assertThat(values(project)).containsExactly(5L, 7L);
      assertThat(project.published("ERRORS"))
          .singleElement()
          .asString()
          .contains("total", "function-steps");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WINDOW TUMBLING (10 SECONDS)",
        "WINDOW SLIDING (10 SECONDS, 5 SECONDS)",
        "KEEP EVERY 10 SECONDS",
        "KEEP 10 SECONDS"
      })
  void nothingStaysOfTheTablesOfAGroupThatHasEnded(String window) {
    String text =
        STREAM
            + """
            AGGREGATE kept(x LONG) : LONG {
              TABLE t(a LONG) BTREE(a);
              INITIALIZE: ITERATE: { INSERT INTO t VALUES (x), (x), (x), (x), (x); }
              TERMINATE: { INSERT INTO RETURN SELECT COUNT(*) FROM t; }
            };
            SELECT %s FROM S %s;
            """;
    int[] left = new int[2];
    List<String> calls = List.of("kept(v)", "COUNT(v) * 5");
    for (int i = 0; i < left.length; i++) {
      try (Project project =
          new Project(text.formatted(calls.get(i), window), 1, RunOptions.PLAIN)) {
        fill(project, 100);
        project.reach(60);
        assertThat(values(project)).contains(500L);
        left[i] = project.storedEntries();
      }
    }
    assertThat(left[0]).isEqualTo(left[1]);
  }

  @Test
  void aGroupWithOneRowTablesIsOneStoredEntry() {
    String text =
        STREAM
            + """
            AGGREGATE mean(x LONG) : FLOAT {
              TABLE t(total LONG, n LONG) BTREE(n) AS VALUES (0, 0);
              TABLE latest(a LONG) AS VALUES (x);
              INITIALIZE: ITERATE: { UPDATE t SET total = total + x, n = n + 1; }
            };
            SELECT k, mean(v) FROM S GROUP BY k;
            """;
    try (Project project = new Project(text, 1, RunOptions.PLAIN)) {
      fill(project, 1_000);
      assertThat(project.storedEntries()).isBetween(1_000, 1_010);
    }
  }

  private static void fill(Project project, int rows) {
    for (long key = 0; key < rows; key++) {
      project.offer("S", 1, key, 3 * key);
    }
    project.reach(1);
  }

  private static List<@Nullable Object> values(Project project) {
    return project.published("Result").stream().map(row -> row.get(1)).toList();
  }

  private static RunOptions within(long steps, int rows) {
    Limits usual = Limits.DEFAULT;
    return RunOptions.PLAIN.limitedBy(
        new Limits(
            rows,
            usual.ticksPerJump(),
            steps,
            usual.functionDepth(),
            usual.snapshotRows(),
            usual.snapshotMillis(),
            usual.recordBytes()));
  }
}
