package dev.millrace.cases;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Plan;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.state.store.ByteRanges;
import dev.millrace.state.store.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys that have left a time window leave nothing behind in the store. */
class ExpiredKeysTest {
  private static final String INPUT =
      "CREATE INPUT STREAM S SCHEMA (k STRING, v INTEGER, d INTERVAL);";
  private static final String KEY = "passing-";

  /**
   * A row comes each millisecond, so every key is written at a commit before its second is over.
   */
  private static final int ROWS_PER_COMMIT = 900;

  private static final int KEYS_OF_EACH_KIND = Integer.getInteger("expired.keys", 20_000);

  @Test
  void aMillionKeysLeaveNothing() {
    passThrough("SELECT k, COUNT(*), MAX(v) FROM S KEEP 1 SECOND GROUP BY k", 1_000_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT k, MEDIAN(v), COUNT(DISTINCT v), MIN(v) FROM S KEEP FOR d GROUP BY k",
        "SELECT COUNT(DISTINCT k), MIN(k), STRING_AGG(LEFT(k, 0), '') FROM S KEEP 1 SECOND HAVING COUNT(*) < 0",
        "SELECT k, SUM(v) FROM S KEEP EVERY 1 SECOND GROUP BY k",
        "SELECT k, SUM(v) FROM S KEEP 3 ROWS KEEP 1 SECOND GROUP BY k",
        "SELECT k, SUM(v) FROM S KEEP 2 BUCKETS BY v KEEP 1 SECOND GROUP BY k",
        "SELECT k, SUM(v) FROM S KEEP LARGEST BY v KEEP 1 SECOND GROUP BY k",
        "SELECT k, SUM(v) FROM S KEEP 1 SECOND GROUP BY k OUTPUT ALL EVERY 1 SECOND",
        "SELECT k, SUM(v) FROM S KEEP EVERY 2 SECONDS GROUP BY k OUTPUT ALL EVERY 1 SECOND",
        "SELECT k, v FROM S KEEP 1 SECOND GROUP BY k OUTPUT ALL EVERY 1 SECOND",
        "SELECT k, v FROM S GROUP BY k OUTPUT EVERY 1 SECOND",
        "SELECT k, v FROM S GROUP BY k OUTPUT FIRST WITHIN 1 SECOND",
        "SELECT MEDIAN(v) OVER (PARTITION BY k RANGE 1 SECOND PRECEDING) FROM S",
        "SELECT k, v FROM S OUTPUT AFTER 1 SECOND",
        "SELECT k, PREV(v), FIRST(v) FROM S KEEP 1 SECOND PER k",
        "SELECT k, COUNT(*) FROM S WINDOW TUMBLING (1 SECOND) GROUP BY k",
        "SELECT k, v FROM S WINDOW TUMBLING (1 SECOND)",
        "SELECT k, v FROM S WINDOW TUMBLING (1 SECOND) ORDER BY v LIMIT 1 PER k",
        "SELECT k, MAX(v) FROM S WINDOW SLIDING (2 SECONDS, 1 SECOND) GROUP BY k",
        "SELECT k, MEDIAN(v) FROM S WINDOW SLIDING (2 SECONDS, 1 SECOND) GROUP BY k",
        "SELECT k, COUNT(*) FROM S WINDOW SESSION (1 SECOND) GROUP BY k",
        "SELECT A.v FROM S A FULL JOIN S B ON A.k = B.k WINDOW SLIDING (2 SECONDS, 1 SECOND)",
        "SELECT A.v FROM S A, S B KEEP 1 SECOND WHERE A.k = B.k",
        "SELECT A.v FROM S A KEEP 1 SECOND FULL JOIN S B KEEP 1 SECOND PER k ON A.k = B.k",
        "SELECT A.k, COUNT(*) FROM S A KEEP 1 SECOND, S B KEEP 1 SECOND WHERE A.k = B.k GROUP BY A.k",
        """
        CREATE PUBLIC WINDOW W SCHEMA (k STRING, v INTEGER) KEEP 1 SECOND
          INSERT REMOVED INTO Gone PROPERTIES INDEXCOLUMNS = "k, v";
        ON S UPDATE W SET v = S.v WHERE W.k = S.k OTHERWISE INSERT S.k, S.v""",
      })
  void noKindOfOperatorKeepsAKey(String statements) {
    passThrough(statements, KEYS_OF_EACH_KIND);
  }

  private static void passThrough(String statements, int keys) {
    ProjectText text = ProjectText.of("keys", INPUT + statements);
    Plan plan = Stager.plan(Compiler.compile(text, Target.CASE).program(), Layout.of(1));
    MemoryStore store = new MemoryStore();
    RunOptions options = RunOptions.PLAIN.storedIn(() -> store, RunOptions.PLAIN.cacheBytes());
    try (LocalRun run = new LocalRun(plan, options, (stream, row) -> {})) {
      for (int key = 1; key <= keys; key++) {
        run.offer(0, 0, row(key), null);
        if (key % ROWS_PER_COMMIT == 0) {
          run.settle();
          run.commit();
        }
        if (key == ROWS_PER_COMMIT) {
          assertThat(entries(store))
              .as("the store while keys are live")
              .anyMatch(entry -> entry.contains(KEY));
        }
      }
      run.heartbeat(keys * Micros.PER_MILLI + 10 * Micros.PER_SECOND);
      run.settle();
      run.commit();
    }
    // What stays is the task's own record, and a counter or two for each operator.
    assertThat(entries(store)).noneMatch(entry -> entry.contains(KEY)).hasSizeLessThan(12);
  }

  private static Row row(int key) {
    Row row = new Row(3);
    row.setTime(key * Micros.PER_MILLI);
    row.setObject(0, KEY + key);
    row.setLong(1, key);
    row.setLong(2, Micros.PER_SECOND + key % 7);
    return row;
  }

  private static List<String> entries(MemoryStore store) {
    List<String> entries = new ArrayList<>();
    try (ByteRanges.Cursor cursor =
        store.scan(new byte[0], new byte[] {-1, -1, -1, -1, -1, -1, -1, -1, -1})) {
      while (cursor.next()) {
        entries.add(new String(cursor.key(), ISO_8859_1) + new String(cursor.value(), ISO_8859_1));
      }
    }
    return entries;
  }
}
