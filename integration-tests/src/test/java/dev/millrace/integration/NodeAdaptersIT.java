package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import dev.millrace.model.status.AdapterStatus;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.zeromq.SocketType;
import org.zeromq.ZContext;
import org.zeromq.ZMQ;

/** Adapters on one node: what they may reach, and how they fail and go on. */
class NodeAdaptersIT {
  private static final String STREAM = "CREATE INPUT STREAM S SCHEMA (id INTEGER);\n";
  private static final int ZMQ_IN = TestPostgres.freePort();
  private static final int ZMQ_OUT = TestPostgres.freePort();

  @TempDir static Path folder;
  private static Node node;
  private static MillraceClient client;

  private final TestKafka kafka = TestKafka.shared();
  private final String name = TestKafka.uniqueName("p");

  @BeforeAll
  static void startNode() throws IOException {
    for (String each : List.of("in", "out", "out2")) {
      Files.createDirectory(folder.resolve(each));
    }
    Files.createSymbolicLink(folder.resolve("out/link"), folder.resolve("out2"));
    Files.createSymbolicLink(folder.resolve("out/dangling"), folder.resolve("out2/new"));
    node =
        start(
            "node",
            """
            adapter.input-folders = in
            adapter.output-folders = out
            adapter.endpoints = 127.0.0.1:%d, tcp://127.0.0.1:%d
            """
                .formatted(ZMQ_IN, ZMQ_OUT));
    client = new MillraceClient(node.url());
  }

  @AfterAll
  static void stopNode() {
    node.close();
  }

  @AfterEach
  void dropProject() {
    client.list().forEach(project -> client.drop(project.name()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "OUTPUT|file|PATH = '../out2/x.csv'|adapter.output-folders",
        "OUTPUT|file|PATH = 'a/../../in/x.csv'|adapter.output-folders",
        "OUTPUT|file|PATH = 'FOLDER/out2/x.csv'|adapter.output-folders",
        "OUTPUT|file|PATH = 'link/x.csv'|adapter.output-folders",
        "OUTPUT|file|PATH = 'dangling'|adapter.output-folders",
        "OUTPUT|file|PATH = 'dangling/x.csv'|adapter.output-folders",
        "OUTPUT|file|PATH = $p|adapter.output-folders",
        "INPUT|file|PATH = '../node.properties'|adapter.input-folders",
        "INPUT|file|PATH = 'x.csv', DATE ORDER = 'ydm'|dmy or mdy",
        "OUTPUT|zmq|ENDPOINT = 'tcp://localhost:PORT'|adapter.endpoints",
        "OUTPUT|kafka|TOPIC = 't', BROKERS = '127.0.0.1:PORT,KAFKA'|adapter.endpoints",
        "OUTPUT|kafka|TOPIC = 'millrace-other-catalog'|internal",
      })
  void aProgramReachesOnlyWhatIsAllowed(
      String direction, String type, String properties, String why) {
    String program =
        STREAM
            + "CREATE PARAMETER STRING p = '../x.csv'; ATTACH %s ADAPTER a TYPE %s TO STREAM S PROPERTIES %s"
                .formatted(direction, type, properties)
                .replace("FOLDER", folder.toString())
                .replace("PORT", "" + ZMQ_OUT)
                .replace("KAFKA", kafka.address());

    assertThatThrownBy(() -> deploy(program)).hasMessageContaining(why);
    assertThat(client.list()).isEmpty();
    assertThat(folder.resolve("out2")).isEmptyDirectory();
  }

  @Test
  void anUnknownServiceIsRefusedAtDeployment() {
    assertThatThrownBy(
            () -> deploy(STREAM + "EXECUTE STATEMENT DATABASE 'db' [[ x ]] SELECT id FROM S"))
        .hasMessageContaining("database.db.url");
  }

  @Test
  void zmqAndKafkaFeedAStreamAndRowsWaitForAZmqPeer() throws Exception {
    String source = name + "-source";
    kafka.admin().createTopics(List.of(new NewTopic(source, 3, (short) 1))).all().get();
    try (Sender sender = kafka.sender()) {
      sender.send(source, 2, "{\"id\":1}");
    }
    deploy(
        STREAM
            + """
            ATTACH INPUT ADAPTER k TYPE kafka TO STREAM S PROPERTIES TOPIC = '%s';
            ATTACH INPUT ADAPTER z TYPE zmq TO STREAM S PROPERTIES ENDPOINT = 'tcp://127.0.0.1:%d';
            ATTACH OUTPUT ADAPTER o TYPE zmq TO STREAM S PROPERTIES ENDPOINT = 'tcp://127.0.0.1:%d';
            """
                .formatted(source, ZMQ_IN, ZMQ_OUT));
    try (ZContext context = new ZContext()) {
      ZMQ.Socket push = context.createSocket(SocketType.PUSH);
      push.connect("tcp://127.0.0.1:" + ZMQ_IN);
      push.send("not JSON");
      push.send("{\"id\":2}");
      Eventually.await("both rows", () -> client.status(name).outputs().get(0).written() == 2);
      Eventually.await("rows to wait", () -> adapter(client, "o").lag() > 0);
      assertThat(adapter(client, "o").rows()).isZero();

      ZMQ.Socket pull = context.createSocket(SocketType.PULL);
      pull.setReceiveTimeOut((int) Eventually.PATIENCE.toMillis());
      pull.bind("tcp://127.0.0.1:" + ZMQ_OUT);
      assertThat(List.of(pull.recvStr(), pull.recvStr()))
          .containsExactlyInAnyOrder("{\"id\":1}", "{\"id\":2}");
    }
    assertThat(client.status(name).rejected()).containsEntry("unreadable", 1L);
  }

  @Test
  void fileAdaptersSayWhatStopsThemAndGoOnOnceItIsMended() throws Exception {
    Path output = Files.writeString(folder.resolve("out/kept.csv"), "precious");
    deploy(
        STREAM
            + """
            ATTACH INPUT ADAPTER i TYPE file TO STREAM S PROPERTIES PATH = 'late.csv';
            ATTACH OUTPUT ADAPTER o TYPE file TO STREAM S PROPERTIES PATH = 'kept.csv';
            """);
    awaitFailure(client, "i", "waiting", "late.csv: no such file");
    awaitFailure(client, "o", "failed", "exists already");
    assertThat(output).hasContent("precious");

    Files.delete(output);
    Files.move(
        Files.writeString(folder.resolve("late"), "id\n1\nx\n2\n"), folder.resolve("in/late.csv"));
    Eventually.await("the rows", () -> contents(output).equals("id\n1\n2\n"));
    assertThat(adapter(client, "i").state()).isEqualTo("finished");
    assertThat(kafka.committed(name + ".ERRORS"))
        .singleElement()
        .satisfies(
            error -> assertThat(error.get("detail").asText()).startsWith("late.csv:3: "),
            error -> assertThat(error.get("payload").asText()).isEqualTo("eA=="));

    Files.move(output, folder.resolve("rotated"));
    client.produce(name, "S", "{\"id\":3}".getBytes(UTF_8));
    Eventually.await("a new file", () -> contents(output).equals("id\n3\n"));
  }

  @Test
  void aFailingStatementStopsItsWriterUntilItIsMended() throws Exception {
    TestPostgres.Database database = TestPostgres.shared().database();
    database.execute("CREATE TABLE t (id int CONSTRAINT lucky CHECK (id <> 13))");
    String program =
        STREAM
            + "EXECUTE STATEMENT DATABASE 'db' [[ insert into t values (?id) ]] SELECT id FROM S";
    try (Node own = start("withDatabase", database.settings())) {
      MillraceClient toOwn = new MillraceClient(own.url());
      toOwn.deploy(name, DeployRequest.of(program));
      toOwn.produce(name, "S", "{\"id\":12}\n{\"id\":13}\n{\"id\":14}".getBytes(UTF_8));
      awaitFailure(toOwn, "execute", "failed", "violates check constraint \"lucky\"");
      assertThat(toOwn.status(name).warnings()).anyMatch(warning -> warning.contains("lucky"));
      assertThat(database.column("SELECT id FROM t")).containsExactly("12");

      database.execute("ALTER TABLE t DROP CONSTRAINT lucky");
      Eventually.await("the writer to go on", () -> database.number("SELECT count(*) FROM t") == 3);

      // The topic keeps those rows, and a new project does not write them again.
      toOwn.drop(name);
      var latest = new DeployRequest.Options(null, "latest", false, false);
      toOwn.deploy(name, new DeployRequest("m.ccl", Map.of("m.ccl", program), Map.of(), latest));
      toOwn.produce(name, "S", "{\"id\":15}".getBytes(UTF_8));
      Eventually.await("the new row", () -> database.column("SELECT id FROM t").contains("15"));
      assertThat(database.column("SELECT id FROM t ORDER BY id"))
          .containsExactly("12", "13", "14", "15");
    }
  }

  @Test
  void aRedeployWaitsForTheLastRowsOfAWriterThatItRemoves() throws Exception {
    TestPostgres.Database database = TestPostgres.shared().database();
    database.execute("CREATE TABLE t (id int CONSTRAINT lucky CHECK (id <> 13))");
    String program =
        STREAM
            + "EXECUTE STATEMENT DATABASE 'db' [[ insert into t values (?id) ]] SELECT id + %d AS id FROM S";
    try (Node own = start("redeployed", database.settings())) {
      MillraceClient toOwn = new MillraceClient(own.url());
      toOwn.deploy(name, DeployRequest.of(program.formatted(0)));
      toOwn.produce(name, "S", "{\"id\":13}\n{\"id\":14}".getBytes(UTF_8));
      awaitFailure(toOwn, "execute", "failed", "lucky");

      FutureTask<?> redeploy =
          new FutureTask<>(() -> toOwn.deploy(name, DeployRequest.of(program.formatted(100))));
      new Thread(redeploy).start();
      Eventually.await(
          "the redeploy to say what it waits for",
          () ->
              toOwn.status(name).warnings().stream()
                  .anyMatch(warning -> warning.contains("its last rows")));
      database.execute(
          "ALTER TABLE t DROP CONSTRAINT lucky; ALTER TABLE t ADD CONSTRAINT small CHECK (id < 200)");
      redeploy.get();
      toOwn.produce(name, "S", "{\"id\":15}\n{\"id\":100}".getBytes(UTF_8));
      Eventually.await("the new row", () -> database.column("SELECT id FROM t").contains("115"));
      assertThat(database.column("SELECT id FROM t ORDER BY id"))
          .containsExactly("13", "14", "115");

      awaitFailure(toOwn, "execute", "failed", "small");
      var lossy = new DeployRequest.Options(null, "earliest", false, false, true);
      toOwn.deploy(name, new DeployRequest("m.ccl", Map.of("m.ccl", STREAM), Map.of(), lossy));
      Eventually.await(
          "the writer to be given up", () -> toOwn.status(name).state().equals("running"));
      assertThat(toOwn.status(name).diagnosis().adapters()).isEmpty();
    }
  }

  private static Node start(String nodeName, String settings) throws IOException {
    Path config = folder.resolve(nodeName + ".properties");
    Files.writeString(config, settings + "partitions = 2\nthreads = 1\n");
    return Node.start(
        new NodeOptions(
            TestKafka.shared().address(),
            0,
            "127.0.0.1",
            0,
            folder.resolve(nodeName),
            TestKafka.uniqueName("cluster"),
            Settings.read(config)));
  }

  private void deploy(String program) {
    client.deploy(name, DeployRequest.of(program));
  }

  private AdapterStatus adapter(MillraceClient asked, String prefix) {
    return asked.status(name).diagnosis().adapters().stream()
        .filter(adapter -> adapter.name().startsWith(prefix))
        .findFirst()
        .orElseThrow();
  }

  private void awaitFailure(MillraceClient asked, String adapter, String state, String why)
      throws InterruptedException {
    Eventually.await(
        adapter + " to be " + state, () -> adapter(asked, adapter).state().equals(state));
    assertThat(adapter(asked, adapter).failure()).contains(why);
  }

  private static String contents(Path file) {
    try {
      return Files.exists(file) ? Files.readString(file) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
