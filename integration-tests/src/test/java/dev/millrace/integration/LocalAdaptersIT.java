package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.environment.Environment;
import dev.millrace.api.environment.Subscription;
import dev.millrace.api.query.Query;
import dev.millrace.api.query.Sink;
import dev.millrace.api.query.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.zeromq.SocketType;
import org.zeromq.ZContext;
import org.zeromq.ZMQ;

/** Adapters under {@code millrace run}, and as the sinks of a local environment. */
class LocalAdaptersIT {
  private static final String STREAM = "CREATE INPUT STREAM S SCHEMA (id INTEGER, name STRING);\n";
  private static final String TIMED =
      """
      CREATE INPUT STREAM %s SCHEMA (ts TIMESTAMP, id INTEGER)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS;
      """;
  private static final List<String> CARS =
      List.of("{\"road\":\"A1\",\"speed\":90}", "{\"road\":\"a \\\"b\\\";\",\"speed\":70}");

  record Car(String road, int speed) {}

  @TempDir Path folder;

  @Test
  void filesAreReadAndWrittenInTheFormatsOfTheirNames() throws IOException {
    Files.writeString(folder.resolve("in.csv"), "name;id\r\n\"a,b\";1\r\nc;x\r\n../d;3\r\n");
    String program =
        STREAM
            + attach("INPUT", "i", "S", "in.csv", "")
            + attach("OUTPUT", "o", "S", "new/out.csv", "")
            + attach("OUTPUT", "z", "S", "out.jsonl.gz", ", APPEND = TRUE");

    assertThat(Ran.of(program, "").err()).contains("in.csv:3", "1 row rejected");
    assertThat(Ran.of(program, "").rows()).isEmpty();

    assertThat(folder.resolve("new/out.csv")).hasContent("id,name\n1,\"a,b\"\n3,../d\n");
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(folder.resolve("out.jsonl.gz")))) {
      assertThat(new String(in.readAllBytes(), UTF_8))
          .isEqualTo("{\"id\":1,\"name\":\"a,b\"}\n{\"id\":3,\"name\":\"../d\"}\n".repeat(2));
    }
  }

  @Test
  void filesAreMergedByTheirOwnTimestamps() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "ts,id\n1000,1\n3000,3\n");
    Files.writeString(folder.resolve("b.jsonl"), "{\"ts\":2000,\"id\":2}\n");
    String program =
        TIMED.formatted("A")
            + TIMED.formatted("B")
            + TIMED.formatted("C")
            + attach("INPUT", "a", "A", "a.csv", "")
            + attach("INPUT", "b", "B", "b.jsonl", "")
            + "SELECT id, PREV(id) AS before FROM (SELECT id FROM A UNION SELECT id FROM B UNION SELECT id FROM C);"
            + "ATTACH OUTPUT ADAPTER p TYPE print TO STREAM Result;";

    assertThat(Ran.of(program, "{\"ts\":2500,\"id\":9}", "--input", "C=-").out().lines())
        .hasSize(4)
        .endsWith(
            "{\"stream\":\"Result\",\"time\":\"1970-01-01T00:00:03Z\",\"row\":{\"id\":3,\"before\":9}}");
    assertThat(Ran.of(program, "{\"ts\":1,\"id\":7}", "--input", "A=-").rows())
        .containsExactly("{\"id\":7,\"before\":null}", "{\"id\":2,\"before\":7}");
  }

  @Test
  void aFileLoopsAtItsRateWithTheCurrentTime() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "ts,id\n1000,1\n,2\n");
    String program =
        TIMED.formatted("A")
            + attach(
                "INPUT",
                "a",
                "A",
                "a.csv",
                ", RATE = 20, LOOP COUNT = 3, USE CURRENT TIMESTAMP = TRUE")
            + "SELECT ts, id FROM A";
    Instant start = Instant.now();

    List<String> rows = Ran.of(program, "").rows();

    assertThat(rows)
        .map(row -> row.charAt(row.length() - 2))
        .containsExactly('1', '2', '1', '2', '1', '2');
    assertThat(Instant.parse(rows.get(5).split("\"", -1)[3])).isAfter(start.plusMillis(5 * 50));
  }

  @Test
  void aParameterInAPathStaysData() throws IOException {
    String program =
        STREAM
            + "CREATE PARAMETER STRING n; ATTACH OUTPUT ADAPTER o TYPE file TO STREAM S PROPERTIES PATH = '%s/out/' || $n || '.csv';"
                .formatted(folder);

    Ran.of(program, "{}", "--input", "S=-", "--param", "n=a'; \"b\" $(c)").rows();
    assertThat(Ran.of(program, "{}", "--input", "S=-", "--param", "n=../up").failure())
        .contains("the value of $n has .. in it");

    assertThat(folder.toFile().list()).containsExactly("out");
    assertThat(folder.resolve("out").toFile().list()).containsExactly("a'; \"b\" $(c).csv");
  }

  @Test
  void noInputIsOverwrittenAndAMissingOneIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("f.csv"), "id,name\n1,a\n");
    String output = STREAM + attach("OUTPUT", "o", "S", "f.csv", "");

    assertThat(Ran.of(output, "", "--input", "S=" + file).failure()).contains("is an --input");
    assertThat(Ran.of(output + attach("INPUT", "i", "S", "./f.csv", ""), "").failure())
        .contains("a file of its own");
    assertThat(Ran.of(output + attach("INPUT", "i", "S", "g.csv", ""), "").failure())
        .contains("adapter i", "g.csv: no such file");
    assertThat(file).hasContent("id,name\n1,a\n");
  }

  @Test
  void fileSink() {
    sinkCars(Sink.file(folder.resolve("it's.jsonl").toString()));

    assertThat(folder.resolve("it's.jsonl")).hasContent(String.join("\n", CARS));
  }

  @Test
  void printSink() {
    PrintStream stdout = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      sinkCars(Sink.print());
    } finally {
      System.setOut(stdout);
    }

    assertThat(new Ran(0, printed.toString(UTF_8), "").rows()).isEqualTo(CARS);
  }

  @Test
  void zmqSink() {
    try (ZContext context = new ZContext()) {
      ZMQ.Socket pull = context.createSocket(SocketType.PULL);
      pull.setReceiveTimeOut((int) Eventually.PATIENCE.toMillis());

      sinkCars(Sink.zmq("127.0.0.1", pull.bindToRandomPort("tcp://127.0.0.1")));

      assertThat(List.of(pull.recvStr(), pull.recvStr())).isEqualTo(CARS);
    }
  }

  @Test
  void kafkaSinkAndSource() {
    String topic = TestKafka.uniqueName("cars");
    TestKafka kafka = TestKafka.shared();

    sinkCars(Sink.kafka(topic, kafka.address()));

    assertThat(kafka.committed(topic)).map(Object::toString).isEqualTo(CARS);
    try (Environment env = Environment.local()) {
      Subscription rows =
          env.deploy(
                  "p",
                  """
                  CREATE INPUT STREAM C SCHEMA (speed INTEGER); SELECT SUM(speed) AS total FROM C;
                  ATTACH INPUT ADAPTER k TYPE kafka TO STREAM C PROPERTIES TOPIC = '%s', BROKERS = '%s';
                  """
                      .formatted(topic, kafka.address()))
              .results();
      assertThat(rows.poll(Eventually.PATIENCE).orElseThrow().getLong("total")).isEqualTo(90);
      assertThat(rows.poll(Eventually.PATIENCE).orElseThrow().getLong("total")).isEqualTo(160);
    }
  }

  private static void sinkCars(Sink sink) {
    try (Environment env = Environment.local()) {
      env.declare(Source.of("cars", Car.class));
      env.execute(Query.from("cars").sink(sink));
      env.publish("cars", new Car("A1", 90), new Car("a \"b\";", 70));
    }
  }

  private String attach(String direction, String name, String stream, String file, String more) {
    return "ATTACH %s ADAPTER %s TYPE file TO STREAM %s PROPERTIES PATH = '%s/%s'%s;\n"
        .formatted(direction, name, stream, folder, file, more);
  }
}
