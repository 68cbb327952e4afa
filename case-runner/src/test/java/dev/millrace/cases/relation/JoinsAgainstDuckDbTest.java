package dev.millrace.cases.relation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random joins of windows. DuckDB computes the whole join afresh after each row, and what changed
 * there says what must be published, and in which order. {@code -Drounds=N} runs more of them.
 */
class JoinsAgainstDuckDbTest {
  private static final int ROWS = 24;

  /** With no number, a row is padding, which sorts last. */
  private static final Comparator<@Nullable Object> AGE =
      Comparator.comparingLong(number -> number == null ? Long.MAX_VALUE : (Long) number);

  private static final Comparator<@Nullable Object> KEY =
      Comparator.comparingLong(key -> key == null ? Long.MIN_VALUE : (Long) key);

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("rounds", 25));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void resultsAreWhatChangedInTheWholeJoin(long seed) throws SQLException {
    RandomSql random = new RandomSql(seed);
    int count = 2 + random.below(3);
    String per = random.oneOf("1 ROW PER k", "2 ROWS PER k", "3 ROWS UNGROUPED");
    // A condition that is not pure makes the join remember its rows instead of finding them again.
    String filter = random.oneOf("", "", " FILTER (WHERE NOW() IS NOT NULL)");
    String from = " FROM " + random.from(count, i -> "<" + i + ">") + random.where(count);
    String key = "a" + random.below(count) + ".k";
    List<String> numbers = IntStream.range(0, count).mapToObj(i -> "a" + i + ".n").toList();
    String program =
        program(count, from.replaceAll("<(\\d)>", "S$1 a$1 KEEP " + per), numbers, key, filter);
    RunOptions options =
        RunOptions.PLAIN.shuffledBy(seed).restarting(RunOptions.Restarts.SOMETIMES);

    try (DuckDb duck = new DuckDb();
        Project project = new Project(program, 1 + (int) (seed % 3), options)) {
      duck.execute("CREATE TABLE S (source INTEGER, " + RandomSql.COLUMNS.substring(1));
      String window =
          "(SELECT * FROM S WHERE source = $1 QUALIFY row_number() OVER (%s ORDER BY n DESC) <= %s) a$1"
              .formatted(per.endsWith("k") ? "PARTITION BY k" : "", per.charAt(0));
      String whole =
          "SELECT " + String.join(", ", numbers) + ", " + key + from.replaceAll("<(\\d)>", window);
      List<List<@Nullable Object>> arrivals = new ArrayList<>();
      List<List<@Nullable Object>> groups = new ArrayList<>();
      Set<List<@Nullable Object>> before = Set.of();
      for (int n = 0; n < ROWS; n++) {
        int source = random.below(count);
        @Nullable Object[] row = random.row(n);
        project.offer("S" + source, n, row);
        duck.insert("S", source, row[0], row[1], row[2], row[3], row[4]);
        Set<List<@Nullable Object>> after = new HashSet<>(duck.query(whole));
        expectArrivals(n, source, after, arrivals);
        expectGroups(n, before, after, groups);
        before = after;
      }
      project.reach(ROWS);
      assertThat(project.published("Arrivals"))
          .as(program)
          .containsExactlyInAnyOrderElementsOf(arrivals);
      assertThat(project.published("Groups"))
          .as(program)
          .containsExactlyInAnyOrderElementsOf(groups);
    }
  }

  /** Both output streams number their rows, so that order shows. */
  private static String program(
      int count, String from, List<String> numbers, String key, String filter) {
    return IntStream.range(0, count)
            .mapToObj(i -> "CREATE INPUT STREAM S" + i + " SCHEMA " + RandomSql.COLUMNS + ";\n")
            .collect(joining())
        + """
        INSERT INTO Joined SELECT %1$s%2$s;
        INSERT INTO Arrivals SELECT %3$s, COUNT(*) FROM Joined;
        INSERT INTO Grouped SELECT %4$s AS g, COUNT(*)%5$s AS size, SUM(a0.n) AS total%2$s GROUP BY %4$s;
        INSERT INTO Groups SELECT g, size, total, COUNT(*) FROM Grouped;
        """
            .formatted(
                RandomSql.named(numbers),
                from,
                IntStream.range(0, count).mapToObj(i -> "c" + i).collect(joining(", ")),
                key,
                filter);
  }

  private static void expectArrivals(
      long n, int source, Set<List<@Nullable Object>> join, List<List<@Nullable Object>> expected) {
    List<@Nullable Object[]> results = new ArrayList<>();
    for (List<@Nullable Object> row : join) {
      if (Objects.equals(row.get(source), n)) {
        results.add(row.subList(0, row.size() - 1).toArray());
      }
    }
    results.sort((left, right) -> Arrays.compare(left, right, AGE));
    results.forEach(result -> expect(n, result, expected));
  }

  private static void expectGroups(
      long n,
      Set<List<@Nullable Object>> before,
      Set<List<@Nullable Object>> after,
      List<List<@Nullable Object>> expected) {
    Set<@Nullable Object> touched = new TreeSet<>(KEY);
    before.stream().filter(row -> !after.contains(row)).forEach(row -> touched.add(keyOf(row)));
    after.stream().filter(row -> !before.contains(row)).forEach(row -> touched.add(keyOf(row)));
    for (Object key : touched) {
      long size = 0;
      Long total = null;
      for (List<@Nullable Object> row : after) {
        if (Objects.equals(keyOf(row), key)) {
          size++;
          if (row.get(0) instanceof Long number) {
            total = total == null ? number : total + number;
          }
        }
      }
      expect(n, new @Nullable Object[] {key, size, total}, expected);
    }
  }

  private static void expect(
      long second, @Nullable Object[] values, List<List<@Nullable Object>> expected) {
    List<@Nullable Object> row = new ArrayList<>(Arrays.asList(values));
    row.add(0, second);
    row.add(expected.size() + 1L);
    expected.add(row);
  }

  private static @Nullable Object keyOf(List<@Nullable Object> row) {
    return row.get(row.size() - 1);
  }
}
