package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.jdbc.Service;
import dev.millrace.connectors.jdbc.StatementWriter;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Adapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** EXECUTE STATEMENT on PostgreSQL, without a broker. */
class ExecuteStatementIT {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM O SCHEMA (id INTEGER, who STRING);
      CREATE PARAMETER STRING note = 'a' || 'b';
      EXECUTE STATEMENT DATABASE "db" [[ %s ]] %s SELECT id, who AS name FROM O;
      """;
  private static final String INSERT = "insert into t values (?id, ?name, ?$note)";

  @TempDir Path folder;
  private TestPostgres.Database database;

  @BeforeEach
  void createTable() throws Exception {
    database = TestPostgres.shared().database();
    database.execute(
        "CREATE TABLE t (id int CHECK (id <> 13) UNIQUE DEFERRABLE INITIALLY DEFERRED, name text, note text)");
    Files.writeString(folder.resolve("config"), database.settings());
  }

  @Test
  void quotesAndSemicolonsStayData() {
    Ran ran =
        run(
            INSERT,
            "",
            "{\"id\":1,\"who\":\"'); drop table t; --\"}\n{\"id\":2,\"who\":\"../\\\"?id\\\\\"}",
            "--param",
            "note=x'; --");

    assertThat(ran.rows()).isEmpty();
    assertThat(database.column("SELECT name || '|' || note FROM t ORDER BY id"))
        .containsExactly("'); drop table t; --|x'; --", "../\"?id\\|x'; --");
    assertThat(database.number("SELECT count(*) FROM millrace_positions")).isZero();
  }

  @Test
  void rowsAreWrittenInBatches() {
    run(INSERT, "", ids(IntStream.range(100, 5_100))).rows();

    assertThat(database.number("SELECT count(*) FROM t WHERE note = 'ab'")).isEqualTo(5_000);
    assertThat(database.number("SELECT count(DISTINCT xmin::text) FROM t")).isLessThan(10);
  }

  @Test
  void severalStatementsAndCallsWork() {
    database.execute(
        "CREATE FUNCTION add(int) RETURNS int AS 'INSERT INTO t VALUES ($1) RETURNING id' LANGUAGE sql");
    run("delete from t where id = ?id; " + INSERT + ";", "", ids(IntStream.of(1, 2, 1))).rows();
    run("select add(?id)", "", ids(IntStream.of(3, 4))).rows();

    assertThat(database.column("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aFailingStatementStopsAtItsRowWithTheDatabasesMessage() {
    assertThat(run(INSERT, "", ids(IntStream.rangeClosed(10, 20))).failure())
        .contains("database db", "violates check constraint", "(13, null, ab)");
    assertThat(database.column("SELECT id FROM t ORDER BY id")).containsExactly("10", "11", "12");
  }

  @Test
  void onErrorContinueRejectsOnlyTheRowsAtFault() {
    Ran ran =
        run(
            INSERT,
            "ON ERROR CONTINUE",
            ids(IntStream.of(11, 13, 12, 11, 14)),
            "--output",
            "ERRORS");

    assertThat(database.column("SELECT id FROM t ORDER BY id")).containsExactly("11", "12", "14");
    assertThat(ran.rows())
        .satisfiesExactly(
            row -> assertThat(row).contains("row 2", "check constraint", "eyJpZCI6MTMs"),
            row -> assertThat(row).contains("row 4", "duplicate key"));
    assertThat(ran.err()).contains("2 rows could not be written");
  }

  @Test
  void aSecondWriterFencesTheFirstAndGoesOnFromItsPosition() throws IOException {
    try (StatementWriter first = writer();
        StatementWriter second = writer()) {
      assertThat(first.resume(null)).isNull();
      first.write(new OneRow(1));
      assertThat(second.resume("behind")).isEqualTo("after 1");

      assertThatThrownBy(() -> first.write(new OneRow(2))).hasMessageContaining("fenced");
      second.write(new OneRow(2));
    }
    assertThat(database.column("SELECT id FROM t ORDER BY id")).containsExactly("1", "2");
  }

  private record OneRow(int id) implements Batch {
    @Override
    public List<Row> rows() {
      Row row = new Row(1);
      row.setLong(0, id);
      return List.of(row);
    }

    @Override
    public String positionAfter(int count) {
      return "after " + id;
    }

    @Override
    public void reject(int index, String detail) {
      throw new AssertionError(detail);
    }
  }

  private StatementWriter writer() throws IOException {
    List<Expression> id = List.of(new Expression.Field(0, 0, Type.INTEGER));
    return new StatementWriter(
        Service.of("db", database.url()),
        new Adapter.Statement("db", "insert into t values (?)", id, true),
        new AdapterSetup("writer", true, Schema.of(), Map.of()));
  }

  private static String ids(IntStream ids) {
    return ids.mapToObj(id -> "{\"id\":" + id + "}\n").collect(Collectors.joining());
  }

  private Ran run(String sql, String onError, String rows, String... options) {
    Stream<String> usual =
        Stream.of("--input", "O=-", "--config", folder.resolve("config").toString());
    return Ran.of(
        PROGRAM.formatted(sql, onError),
        rows,
        Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
  }
}
