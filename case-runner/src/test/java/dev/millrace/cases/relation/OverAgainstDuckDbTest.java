package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millrace.engine.local.RunOptions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** With distinct timestamps, OVER means what it does in SQL. */
class OverAgainstDuckDbTest {
  private static final int QUERIES = Integer.getInteger("over.queries", 60);
  private static final int ROWS = 60;

  private static final List<String> AGGREGATES =
      List.of(
          "COUNT(*)",
          "COUNT(v)",
          "COUNT(DISTINCT v)",
          "SUM(v)",
          "SUM(f)",
          "SUM(v) FILTER (WHERE v > 2)",
          "AVG(f)",
          "MIN(v)",
          "MAX(f)",
          "MAX(k)",
          "MEDIAN(f)",
          "STDDEV_POP(f)",
          "VAR_SAMP(f)",
          "COVAR_POP(f, v)",
          "FIRST(v)",
          "LAST(v)",
          "STRING_AGG(k, '-')");

  @Test
  void randomQueriesGiveTheSameRows() throws SQLException {
    try (DuckDb duck = new DuckDb()) {
      for (int seed = 0; seed < QUERIES; seed++) {
        compare(new Random(seed), duck);
      }
    }
  }

  private static void compare(Random random, DuckDb duck) throws SQLException {
    List<String> ours = new ArrayList<>();
    List<String> theirs = new ArrayList<>();
    for (int item = 0; item < 4; item++) {
      String call =
          among(random, AGGREGATES)
              + " OVER ("
              + among(random, List.of("", "PARTITION BY k", "PARTITION BY k, v % 2"));
      String size = among(random, List.of("0", "1", "3", "12", "UNBOUNDED"));
      boolean rows = random.nextBoolean();
      String unit = rows || size.equals("UNBOUNDED") ? "" : " SECONDS";
      String frame = (rows ? " ROWS" : " RANGE") + " BETWEEN %s PRECEDING AND CURRENT ROW)";
      ours.add(call + frame.formatted(size + unit));
      theirs.add(call + " ORDER BY t" + frame.formatted(size));
    }
    String where = among(random, List.of("", " WHERE v <> 3", " WHERE k <> 'b'"));
    String query = "SELECT " + String.join(", ", ours) + " FROM S" + where;

    duck.execute("CREATE OR REPLACE TABLE S (t BIGINT, k VARCHAR, v BIGINT, f DOUBLE)");
    try (Project project =
        new Project(
            "CREATE INPUT STREAM S SCHEMA (k STRING, v LONG, f FLOAT); INSERT INTO Out "
                + query
                + ";",
            1 + random.nextInt(4),
            RunOptions.PLAIN)) {
      long second = 0;
      for (int row = 0; row < ROWS; row++) {
        second += 1 + random.nextInt(3);
        String k = random.nextInt(8) == 0 ? null : among(random, List.of("a", "b", "c"));
        Long v = random.nextInt(8) == 0 ? null : (Long) (long) random.nextInt(6);
        Double f = random.nextInt(8) == 0 ? null : (Double) (random.nextInt(1000) / 8.0);
        project.offer("S", second, k, v, f);
        duck.insert("S", second, k, v, f);
      }
      project.reach(second + 1);

      List<List<Object>> actual = project.published("Out");
      actual.sort(Comparator.comparing(row -> (Long) row.get(0)));
      assertSame(
          query,
          actual,
          duck.query("SELECT t, " + String.join(", ", theirs) + " FROM S" + where + " ORDER BY t"));
    }
  }

  private static void assertSame(
      String query, List<List<Object>> actual, List<List<Object>> expected) {
    assertThat(actual).as(query).isNotEmpty().hasSameSizeAs(expected);
    for (int row = 0; row < expected.size(); row++) {
      for (int column = 0; column < expected.get(row).size(); column++) {
        Object value = actual.get(row).get(column);
        String place = "%s, row %d, column %d".formatted(query, row, column);
        if (value instanceof Double real
            && expected.get(row).get(column) instanceof Double wanted) {
          assertThat(real).as(place).isCloseTo(wanted, within(1e-8));
        } else {
          assertThat(value).as(place).isEqualTo(expected.get(row).get(column));
        }
      }
    }
  }

  private static String among(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
