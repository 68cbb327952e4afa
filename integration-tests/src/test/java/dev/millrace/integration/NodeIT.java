package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.RequestException;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The HTTP API as any client sees it, and the life of projects on nodes. */
class NodeIT {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (k STRING, n INTEGER);
      INSERT INTO Out SELECT k, n FROM S;
      CREATE PUBLIC WINDOW W SCHEMA (k STRING, n INTEGER) KEEP LAST PER k;
      INSERT INTO W SELECT k, n FROM S;
      """;
  private static final TestKafka KAFKA = TestKafka.shared();
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final String PROJECT = TestKafka.uniqueName("routes");

  @TempDir static Path folders;
  private static Node node;

  @BeforeAll
  static void deploy() throws IOException {
    node = start("routes", TestKafka.uniqueName("c"));
    JsonNode deployed = json(send("PUT", "P?partitions=2", PROGRAM));
    assertThat(deployed.path("outcome").asText()).isEqualTo("created");
    assertThat(deployed.at("/status/state").asText()).isEqualTo("running");
    assertThat(deployed.at("/plan/stages")).isNotEmpty();
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void rowsGoInAsJsonLinesAndComeOutAsEventsAndSnapshots() throws InterruptedException {
    JsonNode sent =
        json(
            send(
                "POST",
                "P/streams/s",
                "{\"k\":\"é\",\"n\":1}\r\n\r\n{oops\n{\"k\":\"b\",\"n\":2}"));
    assertThat(sent.path("sent").asInt()).isEqualTo(3);
    assertThat(sent.at("/problems/0/line").asInt()).isEqualTo(3);
    String sql =
        "{\"sql\":\"SELECT k, n FROM W WHERE k <> ? ORDER BY n\",\"parameters\":[\"' OR ''='\"]}";
    Eventually.await(
        "both rows", () -> json(send("POST", "P/query", sql)).path("rows").size() == 2);
    assertThat(send("POST", "P/query", "SELECT k FROM W WHERE n = 1").body().strip())
        .isEqualTo("{\"columns\":[{\"name\":\"k\",\"type\":\"STRING\"}],\"rows\":[[\"é\"]]}");
    assertThat(json(send("GET", "P", "")).at("/rejected/unreadable").asInt()).isEqualTo(1);

    try (Sender stranger = KAFKA.sender()) {
      stranger.send(TestKafka.record(PROJECT + ".Out", 0, "x\n\nevent: end\n\n"));
    }
    HttpResponse<String> events = send("GET", "P/streams/Out?from=beginning&idleMillis=0", "");
    assertThat(events.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("text/event-stream");
    assertThat(events.body())
        .contains(
            "\"row\":{\"k\":\"é\",\"n\":1}}\n\n", "\"row\":null,\"unreadable\":\"x\\n\\nevent")
        .containsOnlyOnce("\nevent: end\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          400 | PUT    | other                 | SELECT n FROM Nowhere             | Nowhere
          400 | PUT    | a.b                   | SELECT 1                          | cannot name a project
          400 | PUT    | other?partitions=0    | x                                 | from 1 to
          400 | PUT    | other?partition=2     | x                                 | unknown query parameter
          400 | PUT    | other?from=yesterday  | x                                 | earliest, latest
          400 | PUT    | other                 | {"files":{"a":null}}              | must be a string
          400 | PUT    | other                 | {"file":{}}                       | unknown field
          400 | PUT    | other                 | {"files":                         | send {
          400 | PUT    | other                 | CREATE INPUT STREAM S SCHEMA (n INT) PROPERTIES TOPIC = "absent" | does not exist
          409 | PUT    | P                     | CREATE INPUT STREAM S SCHEMA (n INT) | --allow-state-loss
          404 | GET    | other                 | x                                 | the projects are routes
          404 | DELETE | other                 | x                                 | no project
          404 | GET    | P/streams/S           | x                                 | it has Out, ERRORS
          404 | POST   | P/streams/Out         | x                                 | it has S
          404 | GET    | P/nothing             | x                                 | no route
          400 | GET    | a%00                  | x                                 | malformed
          405 | PATCH  | P                     | x                                 | no route
          400 | POST   | P/streams/S?clock=2999-01-01 | x                          | MAXIMUM AHEAD
          400 | POST   | P/query               | SELECT m FROM W                   | SELECT m FROM W
          400 | POST   | P/query               | {"sql":"SELECT ?","parameters":[[]]} | must be a boolean
          """)
  void aWrongRequestIsAProblemDocumentAndCreatesNothing(
      int status, String method, String path, String body, String detail) {
    HttpResponse<String> answer = send(method, path, body);
    assertThat(json(answer).path("detail").asText()).contains(detail);
    assertThat(answer.statusCode()).isEqualTo(status);
    assertThat(answer.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("application/problem+json");
    assertThat(topics()).noneMatch(topic -> topic.startsWith("other.") || topic.equals("absent"));
  }

  @Test
  void aBodyOverTheLimitIsRefusedBeforeItIsRead() throws IOException {
    assertThat(raw("PUT /api/v1/projects/big", "Host: localhost\r\nContent-Length: 999999999"))
        .contains(" 413 ");
  }

  @Test
  void onlyItsOwnOriginMayUseItFromABrowser() throws IOException {
    String list = "GET /api/v1/projects";
    assertThat(raw(list, "Host: localhost:1\r\nOrigin: http://localhost:1")).contains(" 200 ");
    assertThat(raw(list, "Host: allowed.test")).contains(" 200 ");
    assertThat(raw(list, "Host: localhost:1\r\nOrigin: http://localhost:2")).contains(" 403 ");
    assertThat(raw(list, "Host: localhost\r\nOrigin: null")).contains(" 403 ");
    assertThat(raw(list, "Host: localhost\r\nSec-Fetch-Site: cross-site")).contains(" 403 ");
    assertThat(raw(list, "Host: page.test\r\nOrigin: http://page.test")).contains(" 403 ");
    assertThat(raw("GET /health/ready", "Host: page.test")).contains(" 200 ");
  }

  @Test
  @SuppressWarnings("try") // The feeds only have to be open.
  void feedsAreLimitedAndOneWhoseClientHasGoneIsFreed() throws InterruptedException {
    MillraceClient client = new MillraceClient(node.url());
    try (var first = client.consume(PROJECT, "Out", false, null);
        var second = client.consume(PROJECT, "ERRORS", false, null)) {
      assertThat(send("GET", "/metrics", "").body()).contains("millrace_consumers 2.0");
      assertThatThrownBy(() -> client.consume(PROJECT, "Out", false, null))
          .hasMessageContaining("consumers");
    }
    Eventually.await(
        "the feeds to end",
        () -> send("GET", "/metrics", "").body().contains("millrace_consumers 0.0"));
  }

  @Test
  void ofTwoDeploysOneWinsAndADropOnEitherNodeLeavesNothingInternal() throws Exception {
    String cluster = TestKafka.uniqueName("c");
    String name = TestKafka.uniqueName("race");
    try (Node one = start("one", cluster);
        Node two = start("two", cluster)) {
      var first = CompletableFuture.supplyAsync(() -> outcome(one, name, PROGRAM));
      String second = outcome(two, name, PROGRAM + "-- another text");
      // One that comes so late that it sees the other is a redeploy.
      assertThat(Stream.of(first.get(), second).map(each -> each.replace("updated", "409")))
          .containsExactlyInAnyOrder("created", "409");
      String id = new MillraceClient(one.url()).status(name).applicationId();
      assertThat(new MillraceClient(two.url()).status(name).applicationId()).isEqualTo(id);
      assertThat(topics()).anyMatch(topic -> topic.startsWith(id));

      new MillraceClient(two.url()).drop(name);
      assertThat(new MillraceClient(one.url()).list()).isEmpty();
      Eventually.await(
          "both nodes to clean up",
          () ->
              topics().stream().noneMatch(topic -> topic.startsWith(id))
                  && !Files.exists(folders.resolve("one/state/" + cluster + "/" + id))
                  && !Files.exists(folders.resolve("two/state/" + cluster + "/" + id)));
      assertThat(KafkaCalls.await(KAFKA.admin().listGroups().all()))
          .extracting(GroupListing::groupId)
          .doesNotContain(id);
      assertThat(topics()).contains(name + ".S", name + ".Out");
    }
  }

  @Test
  void aRestartedNodeRunsItsProjectsAndOneThatFailsTouchesNoOther() throws Exception {
    String cluster = TestKafka.uniqueName("c");
    String sound = TestKafka.uniqueName("sound");
    String frail = TestKafka.uniqueName("frail");
    try (Node before = start("restart", cluster)) {
      assertThat(List.of(outcome(before, sound, PROGRAM), outcome(before, frail, PROGRAM)))
          .containsOnly("created");
      new MillraceClient(before.url())
          .produce(sound, "S", "{\"k\":\"a\"}".getBytes(StandardCharsets.UTF_8));
    }
    KafkaCalls.await(KAFKA.admin().deleteTopics(List.of(frail + ".S")).all());
    try (Node after = start("restart", cluster)) {
      MillraceClient client = new MillraceClient(after.url());
      Eventually.await("the failure", () -> client.status(frail).failure() != null);
      assertThat(client.status(frail).failure()).contains(frail + ".S");
      Eventually.await(
          "the row", () -> client.query(sound, "SELECT k FROM W", List.of()).rows().size() == 1);

      KafkaCalls.await(
          KAFKA.admin().createTopics(List.of(new NewTopic(frail + ".S", 2, (short) 1))).all());
      Eventually.await("the restart", () -> client.status(frail).state().equals("running"));
      assertThat(client.status(frail).restarts()).isPositive();
      assertThat(client.status(sound).restarts()).isZero();
    }
  }

  private static Node start(String folder, String cluster) throws IOException {
    Path settings =
        Files.writeString(
            folders.resolve(folder + ".properties"),
            "partitions=2\nthreads=1\nconsumers=2\nallowed-hosts=allowed.test\nnode-id=" + folder);
    return Node.start(
        new NodeOptions(
            KAFKA.address(),
            0,
            "127.0.0.1",
            0,
            folders.resolve(folder),
            cluster,
            Settings.read(settings)));
  }

  private static String outcome(Node on, String name, String text) {
    try {
      return new MillraceClient(on.url()).deploy(name, DeployRequest.of(text)).outcome();
    } catch (RequestException e) {
      return Integer.toString(e.status());
    }
  }

  private static Set<String> topics() {
    return KafkaCalls.await(KAFKA.admin().listTopics().names());
  }

  /** A relative path is under the projects, where {@code P} stands for the deployed one. */
  private static HttpResponse<String> send(String method, String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(
                node.url().resolve("/api/v1/projects/").resolve(path.replaceFirst("^P", PROJECT)))
            .header("Content-Type", body.startsWith("{") ? "application/json" : "text/plain")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
  }

  /** The status line for headers that an HTTP client would not let us set. */
  private static String raw(String request, String headers) throws IOException {
    try (Socket socket = new Socket(node.url().getHost(), node.url().getPort())) {
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.1\r\n" + headers + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readNBytes(13), StandardCharsets.UTF_8);
    }
  }

  private static JsonNode json(HttpResponse<String> answer) {
    try {
      return new ObjectMapper().readTree(answer.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
