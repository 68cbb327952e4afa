package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.environment.Environment;
import dev.millrace.api.environment.Project;
import dev.millrace.model.plugin.PlugIns;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Database subqueries on PostgreSQL, without a broker. */
class DatabaseSourcesIT {
  private static final String ORDERS = "CREATE INPUT STREAM O SCHEMA (id INTEGER, who STRING);\n";

  /** Each answer says how many queries have been made. */
  private static final String COUNTED =
      """
      CREATE INPUT STREAM O SCHEMA (ts TIMESTAMP, id INTEGER, who STRING)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS;
      CREATE LOCAL STREAM Changed AS SELECT id FROM O WHERE who = 'change';
      CREATE LOCAL STREAM Asks AS SELECT * FROM O WHERE who <> 'change';
      SELECT n FROM Asks, (DATABASE "db" (n LONG, a INTEGER, b STRING) [[ select nextval('asked'), ?id, ?who ]] %s);
      """;

  @TempDir Path folder;
  private TestPostgres postgres;
  private TestPostgres.Database database;

  @BeforeEach
  void createTables() throws Exception {
    postgres = TestPostgres.shared();
    database = postgres.database();
    database.execute(
        """
        CREATE SEQUENCE asked;
        CREATE TABLE items (id int, name text, price int);
        INSERT INTO items VALUES (1, 'tea', 3), (1, 'jam', 4), (2, 'O''Neil; --', 5);
        """);
    Files.writeString(folder.resolve("config"), database.settings());
  }

  @Test
  void isAskedForEachRowAndJoinsLikeAWindow() {
    String items =
        """
        (DATABASE "db" SCHEMA (name STRING, price INTEGER)
          [[ select name, price from items where id = ?O.id order by price ]]) AS I""";
    String rows = "{\"id\":1,\"who\":\"jam\"}\n{\"id\":3}\n";

    assertThat(run(ORDERS + "SELECT id, name FROM O, " + items, rows).rows())
        .containsExactly("{\"id\":1,\"name\":\"tea\"}", "{\"id\":1,\"name\":\"jam\"}");
    assertThat(
            run(ORDERS + "SELECT price FROM O LEFT JOIN " + items + " ON name = who", rows).rows())
        .containsExactly("{\"price\":4}", "{\"price\":null}");
    assertThat(run(ORDERS + "SELECT price FROM O LEFT JOIN " + items, rows).rows())
        .containsExactly("{\"price\":3}", "{\"price\":4}", "{\"price\":null}");
    assertThat(run(ORDERS + "SELECT SUM(price) AS total FROM " + items + ", O", rows).rows())
        .containsExactly("{\"total\":7}");
    assertThat(
            run(
                    ORDERS
                        + "SELECT price FROM O, O KEEP 5 ROWS W, "
                        + items
                        + " WHERE W.who = name",
                    rows + "{\"id\":1,\"who\":\"tea\"}")
                .rows())
        .containsExactly("{\"price\":4}", "{\"price\":4}", "{\"price\":3}");
  }

  @Test
  void quotesAndSemicolonsStayData() {
    String program =
        ORDERS
            + """
            CREATE PARAMETER STRING p;
            SELECT price, echo FROM O, (DATABASE "db" (price INTEGER, echo STRING) [[
              select price, ?$p || '?who' || $q$?who$q$ || E'\\'?who' -- it's ?who
              from items /* ?who */ where name = ?who and '{"k":1}'::jsonb ?? 'k' and (array[1])[1] = 1;
            ]]);
            """;
    String rows =
        "{\"who\":\"O'Neil; --\"}\n{\"who\":\"' or '1'='1\"}\n{\"who\":\"'; drop table items; --\"}";

    assertThat(run(program, rows, "--param", "p=';../?id").rows())
        .containsExactly("{\"price\":5,\"echo\":\"';../?id?who?who'?who\"}");
    assertThat(database.number("SELECT count(*) FROM items")).isEqualTo(3);
  }

  @Test
  void everyTypeGoesThereAndBack() {
    String columns =
        "b BOOLEAN, i INTEGER, l LONG, f FLOAT, s STRING, t TIMESTAMP, d INTERVAL, x BLOB";
    String full =
        "{\"b\":true,\"i\":-7,\"l\":9007199254740993,\"f\":0.1,\"s\":\"é😀\",\"t\":\"1500-02-28T01:02:03.000004Z\",\"d\":\"PT-49H-0.000001S\",\"x\":\"AAH/\"}";
    String program =
        "CREATE INPUT STREAM O (%s); SELECT D.* FROM O, (DATABASE 'db' (%1$s) [[select ?b, ?i, ?l, ?f, ?s, ?t, ?d, ?x]]) D"
            .formatted(columns);
    String empty = full.replaceAll("\":(\"[^\"]*\"|[^,]*)", "\":null");

    // From its fifth use on, the driver gets the answer in binary.
    assertThat(run(program, (full + "\n{}\n").repeat(6)).rows())
        .containsExactlyElementsOf(
            Stream.generate(() -> List.of(full, empty)).limit(6).flatMap(List::stream).toList());
  }

  @Test
  void aValueThatDoesNotFitIsNullAndReported() {
    Ran ran =
        run(
            ORDERS
                + """
                SELECT D.* FROM O, (DATABASE "db" (a INTEGER, b LONG, c TIMESTAMP, d TIMESTAMP, e FLOAT, f TIMESTAMP)
                  [[ select 1.5, 10.00 / ?id, date '2024-03-01', timestamp '2024-03-01 10:00', 'NaN'::float8, 'infinity'::timestamptz ]]) D
                """,
            "{\"id\":5}\n{\"id\":0}");

    assertThat(ran.rows())
        .containsExactly(
            "{\"a\":null,\"b\":2,\"c\":\"2024-03-01T00:00:00Z\",\"d\":\"2024-03-01T10:00:00Z\",\"e\":null,\"f\":null}");
    assertThat(ran.err())
        .contains("'1.5' does not fit the INTEGER column a", "4 values could not be computed");
  }

  @Test
  void wrongSqlOrServiceStopsTheRunWithTheCause() {
    String program = ORDERS + "SELECT a FROM O, (DATABASE '%s' (a INTEGER) [[ %s ]])";

    assertThat(run(program.formatted("db", "select 1 from nowhere"), "{}").failure())
        .contains("database db", "relation \"nowhere\" does not exist");
    assertThat(run(program.formatted("db", "select 1, 2"), "{}").failure())
        .contains("gives 2 columns and its SCHEMA has 1");
    assertThat(run(program.formatted("bd", "select 1"), "").failure())
        .contains("no database service 'bd'", "use db", "database.bd.url");
  }

  @Test
  void aQueryThatOutlastsItsTimeoutIsCancelledAndAskedAgain() throws Exception {
    Files.writeString(
        folder.resolve("config"), database.settings() + "database.db.timeout-millis = 1000\n");
    String secondHangs =
        """
        SELECT n FROM O, (DATABASE "db" (n LONG)
          [[ select n from nextval('asked') n, pg_sleep(case n when 2 then 600 else 0 end) ]])
        """;

    assertThat(
            run(ORDERS + secondHangs, "{}\n{}\n{}").rows().stream()
                .map(row -> row.replaceAll("\\D", "")))
        .containsExactly("1", "3", "4");
  }

  @Test
  void aDriverIsFoundInThePlugInFolder() throws Exception {
    Files.writeString(
        folder.resolve("config"),
        "database.db.url = " + database.url().replace(":postgresql:", ":other:"));
    String program =
        ORDERS
            + "SELECT name FROM O, (DATABASE 'db' (name STRING) [[ select name from items where price = ?id ]])";
    assertThat(run(program, "{\"id\":3}").failure()).contains("no JDBC driver takes its URL");

    try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("other.jar")))) {
      jar.putNextEntry(new JarEntry("META-INF/services/java.sql.Driver"));
      jar.write(OtherDriver.class.getName().getBytes(StandardCharsets.UTF_8));
    }
    System.setProperty(PlugIns.FOLDER_PROPERTY, folder.toString());
    try {
      assertThat(run(program, "{\"id\":3}").rows()).singleElement().asString().contains("tea");
    } finally {
      System.clearProperty(PlugIns.FOLDER_PROPERTY);
    }
  }

  /** PostgreSQL's driver under a URL that it does not take by itself. */
  public static final class OtherDriver extends org.postgresql.Driver {
    @Override
    public boolean acceptsURL(String url) {
      return url.startsWith("jdbc:other:");
    }

    @Override
    public Connection connect(String url, Properties properties) throws SQLException {
      return super.connect(url.replace(":other:", ":postgresql:"), properties);
    }
  }

  @Test
  void cacheHonoursEachOption() {
    assertThat(asked("", "1 a", "1 a")).containsExactly(1L, 2L);
    assertThat(asked("CACHE", "1 a", "2 a", "1 a", "1 b")).containsExactly(1L, 2L, 1L, 3L);
    assertThat(asked("CACHE MAXIMUM AGE 2 MINUTES", "1 a", "1 a", "1 a", "1 a"))
        .containsExactly(1L, 1L, 2L, 2L);
    assertThat(asked("CACHE MAXIMUM SIZE 2", "1 a", "2 a", "1 a", "3 a", "1 a", "2 a"))
        .containsExactly(1L, 2L, 1L, 3L, 1L, 4L);
    String[] changed = {"1 a", "1 b", "2 a", "1 change", "1 a", "1 b", "2 a"};
    assertThat(asked("CACHE CLEAR ON Changed", changed)).containsExactly(1L, 2L, 3L, 4L, 5L, 3L);
    assertThat(asked("CACHE MAXIMUM SIZE 9, CLEAR ALL ON Changed", changed))
        .containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
  }

  @Test
  void anAggregateReadsADatabase() {
    String program =
        ORDERS
            + """
            AGGREGATE spent(item INT) : LONG {
              TABLE s(total LONG) AS VALUES (0);
              INITIALIZE: ITERATE: {
                UPDATE s SET total = total + (SELECT SUM(price) FROM
                  (DATABASE "%s" (price INTEGER) [[ select price from items where id = ?item; ]] CACHE) I);
                INSERT INTO RETURN SELECT total FROM s;
              }
            };
            SELECT spent(id) AS total FROM O;
            """;

    assertThat(run(program.formatted("db"), "{\"id\":1}\n{\"id\":2}\n{\"id\":1}").rows())
        .containsExactly("{\"total\":7}", "{\"total\":12}", "{\"total\":19}");
    assertThat(run(program.formatted("other"), "").failure()).contains("database.other.url");
  }

  @Test
  void aLocalEnvironmentWaitsOutARestart() throws Exception {
    try (Environment env = Environment.local(Clock.systemUTC(), Map.of("db", database.url()))) {
      database.execute("CREATE TABLE sold (name text)");
      Project project =
          env.deploy(
              "p",
              ORDERS
                  + """
                  EXECUTE STATEMENT DATABASE "db" [[ insert into sold values (?name) ]]
                  SELECT name FROM O, (DATABASE "db" (name STRING) [[ select name from items where id = ?id ]]);
                  """);
      project.publish("O", Map.of("id", 2));
      project.advanceClock(Instant.now());
      postgres.crash();
      FutureTask<Void> during = new FutureTask<>(() -> project.publish("O", Map.of("id", 1)), null);
      new Thread(during).start();
      Thread.sleep(300);
      postgres.start();
      during.get();
    }
    assertThat(database.column("SELECT name FROM sold"))
        .containsExactlyInAnyOrder("O'Neil; --", "tea", "jam");
  }

  /** The number of the query that answered each row. The rows are a minute apart. */
  private List<Long> asked(String cache, String... rows) {
    database.execute("ALTER SEQUENCE asked RESTART");
    StringBuilder json = new StringBuilder();
    for (int i = 0; i < rows.length; i++) {
      json.append(
          "{\"ts\":%d,\"id\":%c,\"who\":\"%s\"}\n"
              .formatted(i * 60_000, rows[i].charAt(0), rows[i].substring(2)));
    }
    return run(COUNTED.formatted(cache), json.toString()).rows().stream()
        .map(row -> Long.parseLong(row.replaceAll("\\D", "")))
        .toList();
  }

  private Ran run(String program, String rows, String... options) {
    Stream<String> usual =
        Stream.of("--input", "O=-", "--config", folder.resolve("config").toString());
    return Ran.of(program, rows, Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
  }
}
