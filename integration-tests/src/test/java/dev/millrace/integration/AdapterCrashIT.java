package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DeployRequest;
import dev.millrace.model.status.AdapterStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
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
 * through three kills of the node that has the adapters and a crash of PostgreSQL. The file loops
 * until a redeploy removes its adapter, so every fault falls in mid-stream.
 */
class AdapterCrashIT {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM Orders SCHEMA (id INTEGER, item INTEGER);
      INSERT INTO Priced SELECT id, price FROM Orders,
        (DATABASE "db" (price INTEGER) [[ select price from items where item = ?item ]]);
      ATTACH OUTPUT ADAPTER saved TYPE file TO STREAM Priced PROPERTIES PATH = 'priced.csv';
      ATTACH OUTPUT ADAPTER copied TYPE kafka TO STREAM Priced PROPERTIES TOPIC = '%s';
      EXECUTE STATEMENT DATABASE "db" [[ insert into priced values (?id, ?price) ]] ON ERROR CONTINUE
        SELECT id, price FROM Priced;
      """;
  private static final int RATE = Integer.getInteger("adapterRate", 500);
  private static final int FILE_ROWS = 5_000;
  private static final String FEED =
      "ATTACH INPUT ADAPTER feed TYPE file TO STREAM Orders PROPERTIES PATH = 'orders.csv', LOOP COUNT = 0, RATE = "
          + RATE;
  private static final int KILLED_STATUS = 128 + 9;

  private final String name = TestKafka.uniqueName("adapters");
  private final TestKafka kafka = TestKafka.shared();
  private TestPostgres.Database database;

  @Test
  void everyRowIsWrittenExactlyOnce(@TempDir Path folder) throws Exception {
    TestPostgres postgres = TestPostgres.shared();
    database = postgres.database();
    database.execute(
        """
        CREATE TABLE items AS SELECT item, item * 3 AS price FROM generate_series(0, 99) item;
        CREATE TABLE priced (id int CHECK (id % 100 <> 99), price int);
        """);
    Path config = prepare(folder);
    Path output = folder.resolve("priced.csv");
    String cluster = TestKafka.uniqueName("cluster");
    String program = PROGRAM.formatted(name + "-copy");
    int rows;
    try (NodeProcess first =
        NodeProcess.start(Files.createDirectory(folder.resolve("a")), cluster, config)) {
      first.client().deploy(name, DeployRequest.of(program + FEED));
      awaitMoreRows();
      try (NodeProcess second =
          NodeProcess.start(Files.createDirectory(folder.resolve("b")), cluster, config)) {
        Eventually.await(
            "the second node to see the adapters on the first",
            () -> hasAllAdapters(first, second));
        assertThat(first.kill()).isEqualTo(KILLED_STATUS);
        Eventually.await("the adapters to move", () -> hasAllAdapters(second, second));
        for (int kill = 2; kill <= 3; kill++) {
          awaitMoreRows();
          assertThat(second.kill()).isEqualTo(KILLED_STATUS);
          // As a kill in mid-write leaves it.
          Files.writeString(output, "123456,7\n12", StandardOpenOption.APPEND);
          second.restart();
        }
        awaitMoreRows();
        postgres.crash();
        Eventually.await("status to show the outage", () -> showsOutage(second));
        postgres.start();
        awaitMoreRows();
        second.client().deploy(name, DeployRequest.of(program));
        rows = kafka.committed(name + ".Orders").size();
        Eventually.await("all to be written", () -> isDone(second, rows, output));
      }
    }
    List<String> expected =
        IntStream.range(0, rows).mapToObj(n -> n % FILE_ROWS + "," + n % 100 * 3).toList();
    assertThat(database.column("SELECT id || ',' || price FROM priced").stream().sorted().toList())
        .isEqualTo(expected.stream().filter(row -> !row.endsWith(",297")).sorted().toList());
    List<String> lines = Files.readAllLines(output);
    assertThat(lines.get(0)).isEqualTo("id,price");
    assertThat(lines.subList(1, lines.size())).isEqualTo(expected);
    assertThat(
            kafka.committed(name + "-copy").stream()
                .map(row -> row.get("id") + "," + row.get("price"))
                .toList())
        .isEqualTo(expected);
    assertThat(kafka.committed(name + ".ERRORS"))
        .hasSize(rows / 100)
        .allMatch(row -> row.get("detail").asText().contains("99, 297"));
    System.out.println(rows + " rows, each written once");
  }

  private Path prepare(Path folder) throws IOException {
    List<String> lines = new ArrayList<>(List.of("id,item"));
    IntStream.range(0, FILE_ROWS).forEach(id -> lines.add(id + "," + id % 100));
    Files.write(folder.resolve("orders.csv"), lines);
    return Files.writeString(
        folder.resolve("config"),
        database.settings()
            + "partitions = 2\nthreads = 1\nadapter.input-folders = .\nadapter.output-folders = .\n");
  }

  private void awaitMoreRows() throws InterruptedException {
    long before = written();
    Eventually.await("more rows in the table", () -> written() > before + RATE / 2);
  }

  private long written() {
    return database.number("SELECT count(*) FROM priced");
  }

  private boolean hasAllAdapters(NodeProcess node, NodeProcess asked) {
    return asked.client().status(name).diagnosis().adapters().stream()
            .filter(each -> each.node().endsWith("-" + node.url().getPort()))
            .count()
        == 4;
  }

  private boolean showsOutage(NodeProcess node) {
    return node.client().status(name).warnings().stream()
        .anyMatch(warning -> warning.contains("held back") && warning.contains("database db"));
  }

  private boolean isDone(NodeProcess node, int rows, Path output) {
    List<AdapterStatus> adapters = node.client().status(name).diagnosis().adapters();
    try {
      return adapters.stream().mapToLong(AdapterStatus::rejected).sum() >= rows / 100
          && written() >= rows - rows / 100
          && Files.readAllLines(output).size() > rows
          && kafka.committed(name + "-copy").size() >= rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
