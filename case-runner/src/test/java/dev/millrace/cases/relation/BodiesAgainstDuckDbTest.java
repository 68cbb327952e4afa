package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.local.RunOptions.Restarts;
import dev.millrace.state.store.MemoryStore;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random statements over local tables give the rows that DuckDB gives, and in the same order
 * whatever the indexes. The tables grow past the size at which they move to pages, and shrink
 * again.
 */
class BodiesAgainstDuckDbTest {
  private static final int CALLS = 12;
  private static final List<String> INDEXES =
      List.of("BTREE(a)", "HASH(a)", "BTREE(a, b)", "HASH(a, b) BTREE(b)", "BTREE(b, a) HASH(a)");

  /** In these, # is a value, ~ a comparison, and @ a condition on the table's own columns. */
  private static final List<String> CONDITIONS =
      List.of(
          "a = #",
          "a ~ #",
          "a = # AND b ~ #",
          "b BETWEEN # AND #",
          "# ~ b AND a IN (#, #, 3)",
          "a IS NULL OR b = #",
          "a IN (SELECT b FROM u WHERE a ~ #)",
          "b NOT IN (SELECT a FROM u WHERE b ~ #)",
          "b = # AND a IN (SELECT a FROM u)",
          "a ~ (SELECT MAX(b) FROM u WHERE a ~ #)");

  private static final List<String> CHANGES =
      List.of(
          "INSERT INTO t VALUES (#, #), (#, #)",
          "INSERT INTO u SELECT b, a FROM t WHERE a = # AND b ~ #",
          "UPDATE t SET a = b, b = (a + #) % 9 WHERE @",
          "UPDATE u SET b = (SELECT MIN(b) FROM t WHERE t.a = u.a) WHERE a ~ #",
          "DELETE FROM t WHERE (@) AND b <> #",
          "DELETE FROM u WHERE NOT EXISTS (SELECT * FROM t WHERE t.a = u.a AND t.b ~ u.b)");

  private static final List<String> QUERIES =
      List.of(
          "SELECT a, b FROM t WHERE @",
          "SELECT DISTINCT a, b FROM t WHERE @ ORDER BY b DESC, a LIMIT 5",
          "SELECT a, SUM(b) FROM t WHERE @ GROUP BY a HAVING COUNT(*) ~ #",
          "SELECT COUNT(b), MAX(a) FROM t WHERE @",
          "SELECT t.b, u.b FROM t, u WHERE t.a = u.a AND u.b = #",
          "SELECT t.a, u.b FROM t LEFT JOIN u ON t.b = u.a AND u.b ~ # WHERE t.a ~ #",
          "SELECT t.a, u.b FROM t RIGHT JOIN u ON t.a = u.a AND t.b = #",
          "SELECT t.b, COUNT(u.b) FROM t FULL JOIN u ON t.a = u.a AND t.b = u.b GROUP BY t.b",
          "SELECT t.a, g.n FROM t JOIN (SELECT a, COUNT(*) AS n FROM u GROUP BY a) g ON g.a = t.b WHERE t.a = #",
          "SELECT a, (SELECT COUNT(*) FROM u WHERE u.a = t.a AND u.b ~ t.b) FROM t WHERE @",
          "SELECT a, (SELECT MAX(b) FROM u WHERE u.a = t.a) FROM t GROUP BY a",
          "SELECT a, b FROM t WHERE b IN (SELECT b FROM u WHERE u.a = t.a)",
          "SELECT a, b FROM t WHERE a = # AND EXISTS (SELECT * FROM u WHERE u.a = t.b AND EXISTS (SELECT * FROM t AS w WHERE w.a = u.b AND w.b = t.a))",
          "SELECT a, b FROM t WHERE @ UNION SELECT b, a FROM u WHERE a = # UNION ALL SELECT 1, 1");

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("bodies", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void statementsMeanWhatTheyDoInSql(int seed) throws SQLException {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> statements = new ArrayList<>(List.of(rows("t", 14, random), rows("u", 6, random)));
    for (int i = 0; i < 9; i++) {
      statements.add(fill(pick(i % 3 == 0 ? CHANGES : QUERIES, random), random));
    }
    List<long[]> calls =
        Stream.generate(() -> random.longs(2, 0, 9).toArray()).limit(CALLS).toList();

    List<List<@Nullable Object>> plain = run(statements, "", "", calls, RunOptions.PLAIN);
    RunOptions hard =
        RunOptions.PLAIN.restarting(Restarts.ALWAYS).storedIn(MemoryStore::new, 2_000);
    assertThat(run(statements, pick(INDEXES, random), pick(INDEXES, random), calls, hard))
        .as("%s", statements)
        .isEqualTo(plain);
    assertThat(sorted(plain))
        .as("%s", statements)
        .isNotEmpty()
        .isEqualTo(sorted(inDuckDb(statements, calls)));
  }

  private static List<List<@Nullable Object>> run(
      List<String> statements, String ofT, String ofU, List<long[]> calls, RunOptions options) {
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < statements.size(); i++) {
      String statement = statements.get(i);
      body.append(
          statement.startsWith("SELECT")
              ? "INSERT INTO RETURN SELECT %d, * FROM (%s);".formatted(i, statement)
              : statement + ";");
    }
    String text =
        """
        CREATE INPUT STREAM S SCHEMA (x LONG, y LONG);
        AGGREGATE f(x LONG, y LONG) : (step LONG, c LONG, d LONG) {
          TABLE t(a LONG, b LONG) %s;
          TABLE u(a LONG, b LONG) %s;
          INITIALIZE: ITERATE: { %s }
        };
        SELECT f(x, y) FROM S;
        """
            .formatted(ofT, ofU, body);
    try (Project project = new Project(text, 1, options)) {
      for (int call = 0; call < calls.size(); call++) {
        project.offer("S", call, calls.get(call)[0], calls.get(call)[1]);
      }
      project.reach(calls.size());
      assertThat(project.published("ERRORS")).isEmpty();
      return project.published("Result");
    }
  }

  private static List<List<@Nullable Object>> inDuckDb(List<String> statements, List<long[]> calls)
      throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (DuckDb duck = new DuckDb()) {
      duck.execute("CREATE TABLE t (a BIGINT, b BIGINT); CREATE TABLE u (a BIGINT, b BIGINT)");
      for (int call = 0; call < calls.size(); call++) {
        for (int i = 0; i < statements.size(); i++) {
          String sql =
              statements
                  .get(i)
                  .replaceAll("\\bx\\b", "(" + calls.get(call)[0] + ")")
                  .replaceAll("\\by\\b", "(" + calls.get(call)[1] + ")");
          if (!sql.startsWith("SELECT")) {
            duck.execute(sql);
            continue;
          }
          for (List<@Nullable Object> row : duck.query(sql)) {
            row.addAll(0, List.of((long) call, (long) i));
            rows.add(row);
          }
        }
      }
    }
    return rows;
  }

  private static List<String> sorted(List<List<@Nullable Object>> rows) {
    return rows.stream().map(List::toString).sorted().toList();
  }

  private static String rows(String table, int count, SplittableRandom random) {
    return fill(
        "INSERT INTO "
            + table
            + " VALUES "
            + String.join(", ", Collections.nCopies(count, "(#, #)")),
        random);
  }

  private static String fill(String template, SplittableRandom random) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      char character = template.charAt(i);
      text.append(
          switch (character) {
            case '@' -> fill(pick(CONDITIONS, random), random);
            case '~' -> pick(List.of("=", "<>", "<", "<=", ">", ">="), random);
            case '#' ->
                pick(
                    List.of(
                        "x",
                        "y",
                        "NULLIF(x, y)",
                        "(x + y) % 9",
                        "x * y % 7",
                        "" + random.nextInt(9)),
                    random);
            default -> String.valueOf(character);
          });
    }
    return text.toString();
  }

  private static String pick(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
