package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random snapshot queries over random windows. {@code -Drounds=N} runs more of them. */
class SnapshotsAgainstDuckDbTest {
  private static final int QUERIES = 100;
  private static final int ROWS = 24;

  /** A window's policy, and what keeps the same rows in DuckDB. */
  private record Policy(String keep, String qualify) {}

  private static final List<Policy> POLICIES =
      List.of(
          new Policy("KEEP ALL PROPERTIES INDEXCOLUMNS = 'k, s, f'", "TRUE"),
          new Policy(
              "KEEP 3 ROWS PER k PROPERTIES INDEXCOLUMNS = 'v'",
              "row_number() OVER (PARTITION BY k ORDER BY n DESC) <= 3"),
          new Policy(
              "KEEP LAST PER s, v PROPERTIES INDEXCOLUMNS = 'k, v'",
              "row_number() OVER (PARTITION BY s, v ORDER BY n DESC) = 1"));

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("rounds", 5));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void answersAgreeWithDuckDbAndAtAnyParallelism(long seed) throws SQLException {
    RandomSql random = new RandomSql(seed);
    try (DuckDb duck = new DuckDb();
        Project whole = new Project(program(), 1, RunOptions.PLAIN);
        Project split = new Project(program(), 4, RunOptions.PLAIN.shuffledBy(seed))) {
      fill(random, duck, List.of(whole, split));
      int answered = 0;
      for (int i = 0; i < QUERIES; i++) {
        String sql = query(random);
        List<List<@Nullable Object>> answer = split.query(sql);
        assertThat(answer).as(sql).isEqualTo(whole.query(sql));
        boolean ordered = sql.contains("ORDER BY");
        assertThat(comparable(answer, ordered))
            .as(sql)
            .isEqualTo(comparable(duck.query(sql), ordered));
        answered += answer.isEmpty() ? 0 : 1;
      }
      assertThat(answered).isGreaterThan(QUERIES / 2);
    }
  }

  private static String program() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < POLICIES.size(); i++) {
      text.append(
          """
          CREATE INPUT STREAM S%1$d SCHEMA %2$s;
          CREATE PUBLIC WINDOW W%1$d SCHEMA %2$s %3$s;
          INSERT INTO W%1$d SELECT * FROM S%1$d;
          """
              .formatted(i, RandomSql.COLUMNS, POLICIES.get(i).keep()));
    }
    return text.toString();
  }

  private static void fill(RandomSql random, DuckDb duck, List<Project> projects)
      throws SQLException {
    for (int i = 0; i < POLICIES.size(); i++) {
      String stream = "S" + i;
      duck.execute("CREATE TABLE " + stream + RandomSql.COLUMNS);
      for (int n = 0; n < ROWS; n++) {
        @Nullable Object[] row = random.row(n);
        duck.insert(stream, row);
        for (Project project : projects) {
          project.offer(stream, n, row);
        }
      }
      duck.execute(
          "CREATE TABLE W%d AS SELECT n, k, v, s, f FROM (SELECT *, %s AS kept FROM %s) WHERE kept"
              .formatted(i, POLICIES.get(i).qualify(), stream));
    }
    projects.forEach(project -> project.reach(ROWS));
  }

  private static String query(RandomSql random) {
    int tables = 1 + random.below(2) * random.below(4);
    return switch (random.below(7)) {
      case 0 -> union(random);
      case 1, 2, 3 -> grouped(random, tables);
      default -> {
        List<String> items = columns(random, tables, 1 + random.below(3));
        yield random.oneOf("SELECT ", "SELECT ", "SELECT DISTINCT ")
            + RandomSql.named(items)
            + source(random, tables)
            + order(random, items.size());
      }
    };
  }

  private static String grouped(RandomSql random, int tables) {
    List<String> keys = columns(random, tables, random.below(3));
    List<String> items = new ArrayList<>(keys);
    items.add(random.aggregate(tables));
    items.add(random.aggregate(tables));
    return "SELECT "
        + RandomSql.named(items)
        + source(random, tables)
        + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys))
        + random.oneOf("", "", " HAVING COUNT(*) > 1", " HAVING SUM(a0.v) <= 0")
        + order(random, keys.size());
  }

  private static String union(RandomSql random) {
    StringBuilder sql = new StringBuilder();
    for (int i = 0, count = 2 + random.below(2); i < count; i++) {
      sql.append(i == 0 ? "" : random.oneOf(" UNION ", " UNION ALL "))
          .append("SELECT a0.s AS c0, a0." + random.oneOf("k", "v", "f") + " AS c1")
          .append(source(random, 1));
    }
    return sql + order(random, 2);
  }

  private static String source(RandomSql random, int tables) {
    String from = random.from(tables, index -> table(random) + " AS a" + index);
    String where = random.where(tables);
    if (random.below(8) == 0) {
      where +=
          (where.isEmpty() ? " WHERE " : " AND ")
              + "a0.v <= (SELECT MAX(a0.k)"
              + source(random, 1)
              + ")";
    }
    return " FROM " + from + where;
  }

  private static String table(RandomSql random) {
    return random.below(8) == 0
        ? "(SELECT DISTINCT a0.k, a0.v, a0.s, a0.f" + source(random, 1) + ")"
        : "W" + random.below(POLICIES.size());
  }

  private static List<String> columns(RandomSql random, int tables, int count) {
    return Stream.generate(() -> random.column(tables)).limit(count).distinct().toList();
  }

  /** Nothing, or an order by the first items, which must leave only equal rows tied. */
  private static String order(RandomSql random, int items) {
    if (items == 0 || random.below(2) == 0) {
      return "";
    }
    return IntStream.range(0, items)
            .mapToObj(item -> "c" + item + random.oneOf("", " DESC"))
            .collect(Collectors.joining(", ", " ORDER BY ", ""))
        + random.oneOf("", " LIMIT 3", " LIMIT 4 OFFSET 2");
  }

  private static List<String> comparable(List<List<@Nullable Object>> rows, boolean ordered) {
    Stream<String> lines =
        rows.stream()
            .map(row -> row.stream().map(SnapshotsAgainstDuckDbTest::text).toList().toString());
    return (ordered ? lines : lines.sorted()).toList();
  }

  private static String text(@Nullable Object value) {
    // Rounding twice keeps a last-bit difference at a tie from showing in the eighth place.
    return value instanceof Number number
        ? BigDecimal.valueOf(number.doubleValue())
            .setScale(11, RoundingMode.HALF_UP)
            .setScale(8, RoundingMode.HALF_UP)
            .toPlainString()
        : "'" + value + "'";
  }
}
