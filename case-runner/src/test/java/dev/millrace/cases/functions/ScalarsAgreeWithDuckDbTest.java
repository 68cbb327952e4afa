package dev.millrace.cases.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cases.functions.RandomExpressions.Pair;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Program;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random expressions over random rows, from text to results. {@code -Dseeds=N} tries more. */
class ScalarsAgreeWithDuckDbTest {
  private static final String INPUT =
      "CREATE INPUT STREAM Source SCHEMA (i INTEGER, n LONG, k INTEGER, f FLOAT, g FLOAT, s STRING,"
          + " w STRING, b BOOLEAN, t TIMESTAMP, v INTERVAL);";
  private static final List<Type> TYPES =
      List.of(
          Type.INTEGER,
          Type.LONG,
          Type.INTEGER,
          Type.FLOAT,
          Type.FLOAT,
          Type.STRING,
          Type.STRING,
          Type.BOOLEAN,
          Type.TIMESTAMP,
          Type.INTERVAL);
  private static final int ROWS = 60;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyFormGivesTheSameValues(int seed) throws SQLException {
    Random random = new Random(seed);
    List<Pair> expressions = new RandomExpressions(random).oneOfEach(seed % 3);
    List<Row> rows = IntStream.range(0, ROWS).mapToObj(index -> randomRow(random, index)).toList();
    String items = expressions.stream().map(Pair::ccl).collect(Collectors.joining(",\n"));
    Program program = Outcome.compile(INPUT + "SELECT " + items + " FROM Source;");
    List<Row> results = Outcome.of(program, 1, RunOptions.PLAIN, rows).results();
    assertThat(results).hasSize(ROWS);

    List<String> differences = new ArrayList<>();
    try (Connection duck = duckDbWith(rows)) {
      for (int column = 0; column < expressions.size(); column++) {
        Pair expression = expressions.get(column);
        Type type = program.channel("Result").schema().column(column).type();
        List<Object> expected = ask(duck, expression.sql(), type);
        for (int i = 0; i < ROWS; i++) {
          Object actual = results.get(i).boxed(column, type);
          if (!agree(actual, expected.get(i))) {
            differences.add(
                "%s is %s, not %s, for %s%n"
                    .formatted(expression.ccl(), actual, expected.get(i), values(rows.get(i))));
            break;
          }
        }
      }
    }
    assertThat(differences).isEmpty();
  }

  private static boolean agree(Object actual, Object expected) {
    return (actual instanceof Double a && expected instanceof Double b)
        ? Math.abs(a - b) <= 1e-12 * Math.abs(b)
        : Objects.equals(actual, expected);
  }

  private static Connection duckDbWith(List<Row> rows) throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    offline.setProperty("threads", "1");
    Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
    try (Statement statement = duck.createStatement()) {
      // Its rewrites assume that errors end a query, which TRY makes untrue.
      statement.execute("PRAGMA disable_optimizer");
      statement.execute("CREATE MACRO finite(x) AS CASE WHEN isfinite(x) THEN x + 0.0 END");
      statement.execute(
          "CREATE TABLE source (i INTEGER, n BIGINT, k INTEGER, f DOUBLE, g DOUBLE, s VARCHAR,"
              + " w VARCHAR, b BOOLEAN, t TIMESTAMP, v INTERVAL)");
    }
    try (PreparedStatement insert =
        duck.prepareStatement(
            "INSERT INTO source VALUES (?, ?, ?, ?, ?, ?, ?, ?, make_timestamp(?::BIGINT),"
                + " to_microseconds(?::BIGINT))")) {
      for (Row row : rows) {
        for (int column = 0; column < TYPES.size(); column++) {
          insert.setObject(column + 1, row.boxed(column, TYPES.get(column)));
        }
        insert.execute();
      }
    }
    return duck;
  }

  private static List<Object> ask(Connection duck, String sql, Type type) throws SQLException {
    String item = type == Type.TIMESTAMP || type == Type.INTERVAL ? "epoch_us(" + sql + ")" : sql;
    List<Object> values = new ArrayList<>();
    try (Statement statement = duck.createStatement();
        ResultSet answer = statement.executeQuery("SELECT " + item + " FROM source")) {
      while (answer.next()) {
        values.add(answer.getObject(1));
      }
    }
    return values;
  }

  private static Row randomRow(Random random, int index) {
    Row row = new Row(TYPES.size());
    row.setTime(index);
    row.setLong(0, random.nextInt(8) == 0 ? Integer.MIN_VALUE : random.nextInt(11) - 5);
    row.setLong(1, random.nextLong() >> random.nextInt(64));
    row.setLong(2, random.nextInt(5));
    row.setDouble(3, (random.nextInt(21) - 10) / 4.0);
    row.setDouble(4, random.nextGaussian() * Math.pow(10, random.nextInt(8) == 0 ? 200 : 1));
    row.setObject(5, randomText(random, 7));
    row.setObject(6, randomText(random, 3));
    row.setBoolean(7, random.nextBoolean());
    row.setLong(8, random.nextLong() >> 11);
    row.setLong(9, random.nextLong() >> (22 + random.nextInt(30)));
    for (int column = 0; column < row.width(); column++) {
      if (random.nextInt(10) == 0) {
        row.setNull(column);
      }
    }
    return row;
  }

  private static String randomText(Random random, int bound) {
    String[] letters = {"a", "a", "b", "B", " ", "%", "_", "é", "\uFF5E", "😀"};
    return IntStream.range(0, random.nextInt(bound))
        .mapToObj(i -> letters[random.nextInt(letters.length)])
        .collect(Collectors.joining());
  }

  private static List<Object> values(Row row) {
    return IntStream.range(0, TYPES.size()).mapToObj(i -> row.boxed(i, TYPES.get(i))).toList();
  }
}
