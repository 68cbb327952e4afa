package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.MillraceClient;
import dev.millrace.cli.Main;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Formats, origins and {@code errors}, on a real broker. */
class FormatsIT {
  private static final TestKafka KAFKA = TestKafka.shared();
  private static final LocalRegistry REGISTRY = new LocalRegistry();

  @TempDir static Path folder;
  private static Node node;
  private static MillraceClient client;

  private record Result(List<String> lines, String err) {}

  @BeforeAll
  static void start() throws IOException {
    String settings =
        "partitions=1\nthreads=1\nschema-registry.url=%s\nschema-registry.user=%s\nschema-registry.password=%s"
            .formatted(REGISTRY.url(), LocalRegistry.USER, LocalRegistry.PASSWORD);
    node =
        Node.start(
            new NodeOptions(
                KAFKA.address(),
                0,
                "127.0.0.1",
                0,
                folder,
                TestKafka.uniqueName("c"),
                Settings.read(Files.writeString(folder.resolve("settings"), settings))));
    client = new MillraceClient(node.url());
  }

  @AfterAll
  static void stop() {
    node.close();
    REGISTRY.close();
  }

  @Test
  void aFileOfCsvGoesInAndOutThroughEveryFormat() throws InterruptedException {
    List<String> formats = List.of("json", "csv", "avro", "protobuf", "xml");
    StringBuilder program = new StringBuilder();
    for (String format : formats) {
      program.append(
          """
          CREATE INPUT STREAM In_%1$s SCHEMA (k STRING FROM KEY, trace LONG FROM HEADER 'x-trace', day TIMESTAMP, s STRING, f FLOAT)
          PROPERTIES FORMAT = '%1$s';
          CREATE OUTPUT STREAM Out_%1$s PROPERTIES FORMAT = '%1$s' AS SELECT * FROM In_%1$s;
          """
              .formatted(format));
    }
    String name = deploy(program.toString());
    for (String format : formats) {
      millrace(
          "F;S;Day;Trace;K\r\n1.234,5;\"<a>,\"\"é\"\"\n\";31.01.2024;7;key\r\n;;;;other\r\n",
          "produce",
          name + ".In_" + format,
          "--strict");
    }
    Eventually.await(
        "all rows",
        () -> client.status(name).outputs().stream().allMatch(output -> output.written() == 2));
    for (String format : formats) {
      assertThat(rows(name + ".Out_" + format))
          .containsExactly(
              "{'k':'key','trace':7,'day':'2024-01-31T00:00:00Z','s':'<a>,\\'é\\'\\n','f':1234.5}",
              "{'k':'other','trace':null,'day':null,'s':null,'f':null}");
    }
    List<byte[]> avro = new ArrayList<>();
    KAFKA.readCommitted(name + ".Out_avro", record -> avro.add(record.value()));
    assertThat(AvroRecords.read(REGISTRY, avro.get(0), avro.get(0)).get("f")).isEqualTo(1234.5);
  }

  @Test
  void aRegistryThatIsDownHoldsRecordsBackAndShowsInStatus() throws InterruptedException {
    String name =
        deploy(
            "CREATE INPUT STREAM S SCHEMA (n LONG) PROPERTIES FORMAT = 'avro'; INSERT INTO Out SELECT n FROM S;");
    Schema schema = AvroRecords.record("{'name':'n','type':'int'}");
    int id = REGISTRY.add(name + ".S-value", "AVRO", schema.toString());
    REGISTRY.setDown(true);
    try (Sender sender = KAFKA.sender()) {
      sender.send(new ProducerRecord<>(name + ".S", AvroRecords.write(id, schema, "{'n':1}")));
      sender.send(TestKafka.record(name + ".S", 0, "not Avro"));
      sender.send(new ProducerRecord<>(name + ".S", AvroRecords.write(id, schema, "{'n':2}")));
      Eventually.await(
          "the outage in status",
          () -> String.valueOf(client.status(name).failure()).contains("Schema Registry"));
    } finally {
      REGISTRY.setDown(false);
    }
    Eventually.await("both rows", () -> KAFKA.committed(name + ".Out").size() >= 2);
    assertThat(rows(name + ".Out")).containsExactly("{'n':1}", "{'n':2}");
    assertThat(millrace("", "errors", name, "--payloads").lines()).containsExactly("not Avro");
  }

  @Test
  void theExampleFollowsACompactedChangeTopic() throws InterruptedException {
    String name = TestKafka.uniqueName("customers");
    String topic = name + "-changes";
    KafkaCalls.await(
        KAFKA
            .admin()
            .createTopics(
                List.of(
                    new NewTopic(topic, 2, (short) 1).configs(Map.of("cleanup.policy", "compact"))))
            .all());
    try (Sender sender = KAFKA.sender()) {
      byte[] key = "{\"id\":9}".getBytes(UTF_8);
      sender.send(
          new ProducerRecord<>(
              topic,
              key,
              "{\"op\":\"r\",\"after\":{\"name\":\"Zed\",\"city\":\"Oslo\"}}".getBytes(UTF_8)));
      sender.send(new ProducerRecord<>(topic, key, null));
    }
    millrace(
        "", "deploy", "../examples/customers.ccl", "--name", name, "--param", "topic=" + topic);
    millrace("", "produce", name + ".Changes", "../examples/customers.jsonl", "--strict");
    Eventually.await(
        "eight changes of a city", () -> client.status(name).outputs().get(0).written() == 8);
    assertThat(
            millrace(
                    "",
                    "query",
                    name,
                    "SELECT name, city FROM Customers ORDER BY id",
                    "--format",
                    "csv")
                .lines())
        .containsExactly("name,city", "Ada,London", "Alan,Manchester");
    Map<String, Boolean> present = new HashMap<>();
    KAFKA.readCommitted(
        name + ".Cities",
        record -> present.put(new String(record.key(), UTF_8), record.value() != null));
    assertThat(present)
        .isEqualTo(Map.of("London", true, "Manchester", true, "New York", false, "Oslo", false));
  }

  @Test
  void errorsAreListedAndResubmittedOnceWithTheirKeys() throws InterruptedException {
    String program =
        "CREATE INPUT STREAM S SCHEMA (k STRING FROM KEY, n %s); INSERT INTO Out SELECT k, n FROM S;";
    String name = deploy(program.formatted("INTEGER"));
    assertThat(millrace("", "errors", name).err()).contains("has no errors");
    try (Sender sender = KAFKA.sender()) {
      for (String value : List.of("{\"n\":1}", "{\"n\":2.5}", "oops")) {
        sender.send(
            new ProducerRecord<>(name + ".S", "key".getBytes(UTF_8), value.getBytes(UTF_8)));
      }
    }
    Eventually.await("two errors", () -> KAFKA.committed(name + ".ERRORS").size() == 2);
    Result listed = millrace("", "errors", name, "--limit", "1", "--reason", "unreadable");
    assertThat(listed.lines())
        .singleElement()
        .asString()
        .contains("\"position\":\"0:2\"", "\"payload\":\"b29wcw==\"");
    assertThat(listed.err()).contains("2 errors (2 unreadable)", "the latest 1");
    assertThat(millrace("", "errors", name, "--resubmit").err())
        .contains("Resubmitted 0 records", "2 records still unreadable", "S 0:1: column n");

    client.drop(name);
    millrace("", "deploy", "-e", program.formatted("FLOAT"), "--name", name, "--from", "latest");
    assertThat(millrace("", "errors", name, "--resubmit").err()).contains("Resubmitted 1 record.");
    assertThat(millrace("", "errors", name, "--resubmit").err()).contains("Resubmitted 0 records");
    Eventually.await("the mended row", () -> KAFKA.committed(name + ".Out").size() >= 2);
    assertThat(rows(name + ".Out")).containsExactly("{'k':'key','n':1}", "{'k':'key','n':2.5}");
    assertThat(millrace("", "errors", name, "--payloads").lines()).containsExactly("oops");
  }

  private static String deploy(String program) {
    String name = TestKafka.uniqueName("p");
    millrace("", "deploy", "-e", program, "--name", name);
    return name;
  }

  private static List<String> rows(String stream) {
    return millrace("", "consume", stream, "--from-beginning", "--idle-exit", "0s").lines().stream()
        .map(
            line ->
                line.substring(line.indexOf("\"row\":") + 6, line.length() - 1).replace('"', '\''))
        .toList();
  }

  private static Result millrace(String stdin, String... arguments) {
    var in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Map<String, String> environment = Map.of("MILLRACE_SERVER", node.url().toString());
    int exitCode = Main.run(new Terminal(in, out, err, false, environment), arguments);
    assertThat(exitCode).as(err.toString(UTF_8)).isZero();
    return new Result(out.toString(UTF_8).lines().toList(), err.toString(UTF_8));
  }
}
