package dev.millrace.engine.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.local.RunOptions.Restarts;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps that take several pieces, on state that is larger than the cache. */
class LargeStateTest {
  private static final int KEYS = Integer.getInteger("keys", 2500);
  private static final long SMALL_CACHE = 40L * KEYS;
  private static final long SECOND = Micros.PER_SECOND;

  /** The counter that numbers a window's rows is all that may stay. */
  private static final long COUNTER_BYTES = 60;

  @ParameterizedTest
  @EnumSource(names = {"NEVER", "ALWAYS"})
  void aSliceClosesEachGroupOnceInOrder(Restarts restarts) {
    try (Project project =
        project(
            "INSERT INTO Out SELECT k, SUM(v) FROM S WINDOW TUMBLING (10 SECONDS) GROUP BY k;",
            restarts)) {
      sendEachKey(project, SECOND, 1);
      sendEachKey(project, 2 * SECOND, 2);
      project.reach(10 * SECOND);
      assertThat(column(project.published("Out"), 0)).isEqualTo(ascendingKeys());
      assertThat(column(project.published("Out"), 1)).containsOnly(3L);
      assertThat(project.storedBytes()).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NEVER", "ALWAYS"})
  void rowsDueTogetherAreOneStepForEveryReader(Restarts restarts) {
    String statements =
        """
        CREATE WINDOW W SCHEMA (k LONG, v LONG) KEEP 2 LARGEST BY v PER k KEEP 10 SECONDS
          INSERT REMOVED INTO Gone;
        INSERT INTO W SELECT * FROM S;
        INSERT INTO Out SELECT k, SUM(v) FROM W GROUP BY k HAVING SUM(v) = 1;
        """;
    try (Project project = project(statements, restarts)) {
      sendEachKey(project, SECOND, 8);
      sendEachKey(project, SECOND, 4);
      sendEachKey(project, 2 * SECOND, 1);
      project.reach(11 * SECOND);
      assertThat(column(project.published("Out"), 0)).isEqualTo(ascendingKeys());
      List<Long> gone = column(project.published("Gone"), 1);
      assertThat(gone.subList(0, KEYS)).containsOnly(8L);
      assertThat(gone.subList(KEYS, gone.size())).hasSize(KEYS).containsOnly(4L);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NEVER", "ALWAYS"})
  void aVariableStaysStillThroughAllPiecesOfATurn(Restarts restarts) {
    String statements =
        """
        CREATE VARIABLE LONG seen = 0;
        CREATE OUTPUT STREAM Out SCHEMA (k LONG, before LONG);
        INSERT INTO Out SELECT k, seen FROM S KEEP 5 SECONDS GROUP BY k HAVING COUNT(*) = 0;
        ON Out SET seen = seen + 1;
        """;
    try (Project project = project(statements, restarts)) {
      sendEachKey(project, SECOND, 1);
      project.reach(6 * SECOND);
      assertThat(column(project.published("Out"), 0)).isEqualTo(ascendingKeys());
      assertThat(column(project.published("Out"), 1)).containsOnly(0L);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k, MAX(v), MEDIAN(v) FROM S KEEP 10 SECONDS GROUP BY k",
        "v, MIN(v), COUNT(DISTINCT k) FROM S KEEP 10 SECONDS",
        "k, SUM(v) FROM S KEEP EVERY 10 SECONDS GROUP BY k",
        "k, MEDIAN(v) FROM S KEEP 3 ROWS KEEP EVERY 10 SECONDS GROUP BY k",
        "v, SUM(k) FROM (SELECT k, v, (1 + k % 7) * 1 SECOND AS life FROM S) KEEP FOR life",
        "k, SUM(v) FROM S KEEP 2 BUCKETS BY v KEEP 10 SECONDS GROUP BY k",
        "k, LAST(v), COUNT(*) FROM S KEEP LARGEST DISTINCT BY v KEEP 10 SECONDS GROUP BY k",
        "PREV(v), FIRST(v) FROM S KEEP 10 SECONDS PER k",
        "k, v FROM S KEEP 10 SECONDS GROUP BY k OUTPUT ALL EVERY 20 SECONDS",
        "k, v FROM S WINDOW TUMBLING (10 SECONDS)"
      })
  void nothingStaysOfKeysThatHaveExpired(String query) {
    try (Project project = project("INSERT INTO Out SELECT " + query + ";", Restarts.NEVER)) {
      sendEachKey(project, SECOND, 1);
      sendEachKey(project, 2 * SECOND, 1);
      project.reach(2 * SECOND);
      assertThat(project.storedBytes()).isGreaterThan(KEYS);
      project.reach(60 * SECOND);
      assertThat(project.storedBytes()).isLessThan(COUNTER_BYTES);
    }
  }

  @Test
  void equalWindowsAreStoredOnce() {
    long equal = storedByReadersOf(10, 10, 10, 10);
    assertThat(equal).isLessThan(storedByReadersOf(10, 10) + 1000);
    assertThat(equal).isLessThan(storedByReadersOf(10, 11, 12, 13) / 3);
  }

  @Test
  void aJumpingWindowUnderAnAggregateStoresNoRow() {
    try (Project project =
        project("INSERT INTO Out SELECT MAX(k) FROM S KEEP EVERY 10 SECONDS;", Restarts.NEVER)) {
      sendEachKey(project, SECOND, 1);
      project.reach(SECOND);
      assertThat(project.storedBytes()).isBetween(1L, 200L);
    }
  }

  private static long storedByReadersOf(int... seconds) {
    StringBuilder statements = new StringBuilder();
    for (int i = 0; i < seconds.length; i++) {
      statements.append(
          "INSERT INTO Out%d SELECT SUM(k + %d) FROM S KEEP %d SECONDS;"
              .formatted(i, i, seconds[i]));
    }
    try (Project project = project(statements.toString(), Restarts.NEVER)) {
      sendEachKey(project, SECOND, 1);
      project.reach(SECOND);
      return project.storedBytes();
    }
  }

  private static Project project(String statements, Restarts restarts) {
    return new Project(statements, RunOptions.PLAIN.restarting(restarts), SMALL_CACHE);
  }

  private static void sendEachKey(Project project, long time, long value) {
    for (int key = KEYS - 1; key >= 0; key--) {
      project.send(time, key, value);
    }
  }

  private static List<Long> ascendingKeys() {
    return LongStream.range(0, KEYS).boxed().toList();
  }

  private static List<Long> column(List<Row> rows, int column) {
    return rows.stream().map(row -> row.getLong(column)).toList();
  }
}
