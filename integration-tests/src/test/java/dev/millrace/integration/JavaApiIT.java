package dev.millrace.integration;

import static dev.millrace.api.query.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.environment.Environment;
import dev.millrace.api.environment.Project;
import dev.millrace.api.environment.Subscription;
import dev.millrace.api.query.Keep;
import dev.millrace.api.query.Query;
import dev.millrace.api.query.Sink;
import dev.millrace.api.query.Source;
import dev.millrace.api.query.Watermark;
import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.server.Node;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java API against a node, and its example as a program of its own. */
class JavaApiIT {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final String BAN =
      "Ban[start=2025-03-03T08:00:00Z, road=Mill Lane, cars=3, speed=12.0, dust=81.5]";

  @TempDir static Path folder;
  private static Node node;

  record Reading(Instant at, String sensor, long value) {}

  @BeforeAll
  static void start() throws IOException {
    node = TestNodes.start(folder);
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void theExampleRunsLocally() throws Exception {
    assertThat(example(System.getProperty("java.class.path"))).endsWith(BAN);
  }

  @Test
  void theExampleRunsOnANodeWithNothingButTheClientAndJackson() throws Exception {
    List<String> jars = new ArrayList<>();
    for (Class<?> part :
        List.of(
            Query.class,
            Type.class,
            ObjectMapper.class,
            JsonParser.class,
            JsonProperty.class,
            Nullable.class)) {
      jars.add(location(part));
    }
    assertThat(example(String.join(File.pathSeparator, jars), node.url().toString())).endsWith(BAN);
  }

  @Test
  void rowsErrorsAndSnapshotsAreAsInALocalRun() throws InterruptedException {
    String topic = TestKafka.uniqueName("high");
    Reading high = new Reading(Instant.parse("2025-01-01T00:00:01.5Z"), "é\n'", Long.MAX_VALUE);
    for (Environment env : List.of(Environment.local(), Environment.connect(node.url()))) {
      try (env) {
        env.declare(Source.of("readings", Reading.class));
        env.declare("CREATE INPUT STREAM Timeless SCHEMA (n INTEGER) PROPERTIES REFERENCE = TRUE");
        Query query =
            Query.from("readings").assignWatermark(Watermark.eventTime("at", Duration.ZERO));
        assertThatThrownBy(() -> env.execute(query.filter(col("valu").gt(1))))
            .isInstanceOf(RefusedException.class)
            .hasMessageContaining("did you mean value?");
        Project project =
            env.execute(
                query
                    .filter(col("value").gt(10))
                    .sink(Sink.kafka(topic))
                    .sink(Sink.window("Latest", Keep.last().per(col("sensor")))));
        Subscription results = project.results();
        assertThatThrownBy(() -> env.publish("readings", high, Map.of("value", "x")))
            .hasMessageContainingAll("1 of 2 rows", "row 2");
        env.advanceClock(high.at().plusSeconds(1));

        var row = results.poll(PATIENCE).orElseThrow();
        assertThat(row.as(Reading.class)).isEqualTo(high);
        assertThat(row.time()).isEqualTo(high.at());
        assertThat(project.subscribe("ERRORS").poll(PATIENCE).orElseThrow().get("reason"))
            .isEqualTo("unreadable");
        String sql = "SELECT * FROM Latest WHERE sensor = ? AND at = TO_TIMESTAMP(?)";
        Eventually.await(
            "the row", () -> !project.snapshot(sql, high.sensor(), high.at()).isEmpty());
        assertThat(project.snapshot("SELECT * FROM Latest").get(0).as(Reading.class))
            .isEqualTo(high);

        results.close();
        assertThat(results.poll(PATIENCE)).isEmpty();
        project.drop();
      }
    }
  }

  private static List<String> example(String classPath, String... arguments) throws Exception {
    Path output = Files.createTempFile(folder, "example", ".txt");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classPath,
            "../examples/java/src/main/java/example/TrafficBan.java"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(output)).isZero();
    return Files.readAllLines(output);
  }

  private static String location(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
