package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.ProjectInfo;
import dev.millrace.model.status.AdapterStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A file is read, looked up in PostgreSQL, and written to a table, a file and a topic, exactly once
 * through three kills of the node that has the adapters and a crash of PostgreSQL.
 */
class AdapterCrashIT {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM Orders SCHEMA (id INTEGER, item INTEGER);
      ATTACH INPUT ADAPTER feed TYPE file TO STREAM Orders PROPERTIES PATH = 'orders.csv', RATE = %d;
      INSERT INTO Priced SELECT id, price FROM Orders,
        (DATABASE "db" (price INTEGER) [[ select price from items where item = ?item ]]);
      ATTACH OUTPUT ADAPTER saved TYPE file TO STREAM Priced PROPERTIES PATH = 'priced.csv';
      ATTACH OUTPUT ADAPTER copied TYPE kafka TO STREAM Priced PROPERTIES TOPIC = '%s';
      EXECUTE STATEMENT DATABASE "db" [[ insert into priced values (?id, ?price) ]] ON ERROR CONTINUE
        SELECT id, price FROM Priced;
      """;
  private static final int RATE = Integer.getInteger("adapterRate", 500);
  private static final int ROWS = RATE * Integer.getInteger("adapterSeconds", 30);
  private static final int KILLED_STATUS = 128 + 9;

  private final String name = TestKafka.uniqueName("adapters");
  private final List<Long> writtenAtFaults = new ArrayList<>();
  private TestPostgres.Database database;

  @Test
  void everyRowIsWrittenExactlyOnce(@TempDir Path folder) throws Exception {
    TestPostgres postgres = TestPostgres.shared();
    database = postgres.database();
    database.execute(
        """
        CREATE TABLE items AS SELECT item, item * 3 AS price FROM generate_series(0, 99) item;
        CREATE TABLE priced (id int CHECK (id % 1000 <> 999), price int);
        """);
    Path config = prepare(folder);
    Path output = folder.resolve("priced.csv");
    String cluster = TestKafka.uniqueName("cluster");
    try (NodeProcess first =
        NodeProcess.start(Files.createDirectory(folder.resolve("a")), cluster, config)) {
      first.client().deploy(name, DeployRequest.of(PROGRAM.formatted(RATE, name + "-copy")));
      try (NodeProcess second =
          NodeProcess.start(Files.createDirectory(folder.resolve("b")), cluster, config)) {
        awaitMoreRows();
        assertThat(adapters(second))
            .allMatch(each -> each.node().endsWith("-" + first.url().getPort()));
        kill(first);
        // As a kill in mid-write leaves it.
        Files.writeString(output, "123456,7\n12", StandardOpenOption.APPEND);
        for (int kill = 2; kill <= 3; kill++) {
          awaitMoreRows();
          kill(second);
          second.restart();
        }
        awaitMoreRows();
        writtenAtFaults.add(written());
        postgres.crash();
        Eventually.await("status to show the outage", () -> showsOutage(second));
        postgres.start();
        Eventually.await("all to be written", () -> isDone(second));
      }
    }
    List<String> expected =
        IntStream.range(0, ROWS).mapToObj(id -> id + "," + id % 100 * 3).toList();
    assertThat(writtenAtFaults).hasSize(4).allMatch(count -> count < ROWS - ROWS / 1000);
    assertThat(database.column("SELECT id || ',' || price FROM priced ORDER BY id"))
        .isEqualTo(expected.stream().filter(row -> !row.contains("999,")).toList());
    List<String> lines = Files.readAllLines(output);
    assertThat(lines.get(0)).isEqualTo("id,price");
    assertThat(lines.subList(1, lines.size())).isEqualTo(expected);
    TestKafka kafka = TestKafka.shared();
    assertThat(
            kafka.committed(name + "-copy").stream()
                .map(row -> row.get("id") + "," + row.get("price"))
                .toList())
        .isEqualTo(expected);
    assertThat(kafka.committed(name + ".ERRORS"))
        .hasSize(ROWS / 1000)
        .allMatch(row -> row.get("detail").asText().contains("999, 297"));
  }

  private Path prepare(Path folder) throws IOException {
    List<String> lines = new ArrayList<>(List.of("id,item"));
    IntStream.range(0, ROWS).forEach(id -> lines.add(id + "," + id % 100));
    Files.write(folder.resolve("orders.csv"), lines);
    return Files.writeString(
        folder.resolve("config"),
        database.settings()
            + "partitions = 2\nthreads = 1\nadapter.input-folders = .\nadapter.output-folders = .\n");
  }

  private void kill(NodeProcess node) throws InterruptedException {
    assertThat(node.kill()).isEqualTo(KILLED_STATUS);
    writtenAtFaults.add(written());
  }

  private void awaitMoreRows() throws InterruptedException {
    long before = written();
    Eventually.await("more rows in the table", () -> written() > before + RATE / 2);
  }

  private long written() {
    return database.number("SELECT count(*) FROM priced");
  }

  private List<AdapterStatus> adapters(NodeProcess node) {
    return node.client().status(name).diagnosis().adapters();
  }

  private boolean showsOutage(NodeProcess node) {
    return node.client().status(name).warnings().stream()
        .anyMatch(warning -> warning.contains("held back") && warning.contains("database db"));
  }

  private boolean isDone(NodeProcess node) {
    ProjectInfo status = node.client().status(name);
    TestKafka kafka = TestKafka.shared();
    return status.outputs().stream().allMatch(output -> output.written() >= ROWS)
        && status.diagnosis().adapters().stream()
            .allMatch(each -> each.lag() == 0 && each.failure() == null)
        && written() >= ROWS - ROWS / 1000
        && kafka.committed(name + "-copy").size() >= ROWS;
  }
}
