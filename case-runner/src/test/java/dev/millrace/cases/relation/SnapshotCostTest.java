package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.model.Limits;
import dev.millrace.state.store.ByteRanges;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a snapshot query reads and holds, over 10,000 rows in four tasks. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SnapshotCostTest {
  private static final int ROWS = 10_000;

  private final Project project =
      new Project(
          """
          CREATE INPUT STREAM S SCHEMA (k INTEGER, n INTEGER, other INTEGER);
          CREATE PUBLIC WINDOW W SCHEMA (k INTEGER, n INTEGER, other INTEGER)
            KEEP 10 ROWS PER k PROPERTIES INDEXCOLUMNS = 'n';
          INSERT INTO W SELECT * FROM S;
          """,
          4,
          RunOptions.PLAIN);

  @BeforeAll
  void fill() {
    for (int n = 0; n < ROWS; n++) {
      project.offer("S", n, n % 1000, n, n);
    }
    project.reach(ROWS);
  }

  @AfterAll
  void close() {
    project.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          W WHERE k = 7                                               | 10  | 10    | 1
          W WHERE k = 3 + 4 AND other > 5000                          | 5   | 10    | 1
          W WHERE k IN (7, 7, NULL)                                   | 10  | 10    | 1
          W WHERE k >= 10 AND k < 13                                  | 30  | 30    | 4
          W WHERE n = 1234                                            | 1   | 1     | 4
          W WHERE n BETWEEN 100 AND 199                               | 100 | 100   | 4
          W WHERE n < 5 OR 9994 < n                                   | 10  | 10    | 4
          W WHERE k > 0 AND n IN (1, 2)                               | 2   | 2     | 4
          W WHERE k = 1 AND k = 2                                     | 0   | 0     | 0
          W a JOIN W b ON a.n < b.n AND b.k = 7 WHERE a.k = 7         | 45  | 20    | 1
          W WHERE k = 7 AND other = (SELECT MAX(n) FROM W WHERE k = 7) | 1   | 20    | 1
          W a LEFT JOIN W b ON a.k = b.k WHERE a.k = 7                | 100 | 20    | 1
          W WHERE other = 1234                                        | 1   | 10000 | 4
          """)
  void readsOnlyItsRangesAndOpensEachTaskOnce(String from, long rows, int read, int tasks) {
    Reading reading = new Reading();
    assertThat(project.query("SELECT COUNT(*) FROM " + from, reading, Limits.DEFAULT))
        .containsExactly(List.of(rows));
    assertThat(reading.entries).isEqualTo(read);
    assertThat(reading.tasks).hasSize(tasks).doesNotHaveDuplicates();
    assertThat(reading.openCursors).isZero();
  }

  @Test
  void aggregatesAndTopRowsHoldFarFewerRowsThanTheyRead() {
    Limits few = limits(20, 30_000);
    assertThat(project.query("SELECT MAX(n) FROM W", project::open, few))
        .containsExactly(List.of(9999L));
    assertThat(
            project.query("SELECT n FROM W ORDER BY k DESC LIMIT 2 OFFSET 9", project::open, few))
        .containsExactly(List.of(9999L), List.of(998L));
    assertThat(project.query("SELECT DISTINCT k % 2 FROM W", project::open, few))
        .containsExactly(List.of(0L), List.of(1L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT n FROM W                              | 20    | 30000 | snapshot-rows
          SELECT k FROM W GROUP BY k HAVING MAX(n) < 0 | 20    | 30000 | snapshot-rows
          SELECT COUNT(*) FROM W a, W b                | 20    | 30000 | snapshot-rows
          SELECT COUNT(*) FROM W a, W b, W c           | 10000 | 50    | snapshot-millis
          """)
  void aLimitRefusesTheWholeQueryByName(String sql, int rows, long millis, String setting) {
    Reading reading = new Reading();
    assertThatThrownBy(() -> project.query(sql, reading, limits(rows, millis)))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining(setting);
    assertThat(reading.openCursors).isZero();
  }

  private static Limits limits(int rows, long millis) {
    Limits usual = Limits.DEFAULT;
    return new Limits(
        usual.resultsPerRow(),
        usual.ticksPerJump(),
        usual.functionSteps(),
        usual.functionDepth(),
        rows,
        millis,
        usual.recordBytes());
  }

  /** The project's stores, with a count of what one query takes from them. */
  private final class Reading implements CommittedState {
    final List<Integer> tasks = new ArrayList<>();
    int entries;
    int openCursors;

    @Override
    public List<ByteRanges.Cursor> open(int stage, int task, List<Range> ranges) {
      tasks.add(task);
      openCursors += ranges.size();
      return project.open(stage, task, ranges).stream().map(this::counted).toList();
    }

    private ByteRanges.Cursor counted(ByteRanges.Cursor cursor) {
      return new ByteRanges.Cursor() {
        @Override
        public boolean next() {
          boolean found = cursor.next();
          entries += found ? 1 : 0;
          return found;
        }

        @Override
        public byte[] key() {
          return cursor.key();
        }

        @Override
        public byte[] value() {
          return cursor.value();
        }

        @Override
        public void close() {
          openCursors--;
          cursor.close();
        }
      };
    }
  }
}
