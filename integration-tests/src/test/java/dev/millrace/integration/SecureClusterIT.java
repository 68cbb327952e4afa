package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.Credentials;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import dev.millrace.api.RowFeed;
import dev.millrace.model.status.Diagnosis;
import dev.millrace.server.access.Action;
import dev.millrace.server.http.Need;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Access control, status and metrics on a {@link SecureCluster}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecureClusterIT {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (t TIMESTAMP, k STRING, n INTEGER)
        PROPERTIES TIMESTAMP COLUMN = "t", OUT OF ORDER DELAY = 1 MINUTE, MAXIMUM DELAY = 100 MILLISECONDS;
      INSERT INTO Even SELECT k, n FROM S WHERE n % 2 = 0;
      INSERT INTO Never SELECT k FROM S WHERE n < 0;
      INSERT INTO Daily SELECT k, COUNT(*) AS c FROM S KEEP 1 DAY GROUP BY k OUTPUT EVERY 1 DAY;
      CREATE PUBLIC WINDOW Open SCHEMA (k STRING) KEEP LAST PER k;
      INSERT INTO Open SELECT k FROM S;
      CREATE PUBLIC WINDOW Secret SCHEMA (k STRING, n INTEGER) KEEP LAST PER k;
      INSERT INTO Secret SELECT k, n FROM S;
      """;
  private static final int ROWS = 100;
  private static final String START = "2025-01-01T10:00:00Z";

  /**
   * The routes that ask for no particular action. A new one fails the test until it is listed here,
   * which is the moment to check that it shows nothing that the caller may not see.
   */
  private static final Set<String> FOR_ANY_PERMISSION =
      Set.of(
          "GET /api/v1/node",
          "GET /api/v1/projects",
          "GET /api/v1/projects/{name}/streams",
          "GET /api/v1/projects/{name}/program",
          "GET /api/v1/language",
          "GET /api/v1/openapi.json",
          "POST /api/v1/check");

  @TempDir static Path folder;
  private static SecureCluster cluster;
  private static HttpClient http;
  private static MillraceClient admin;

  @BeforeAll
  static void start() throws Exception {
    List<String> users =
        new ArrayList<>(List.of("admin", "nobody", "feeder", "reader", "leaver", "tenant"));
    StringBuilder rules =
        new StringBuilder(
            """
            allow all on * to user:admin
            allow produce on p.S to user:feeder
            allow consume on p.Even to user:reader, user:leaver
            allow query on p.Open to user:reader
            allow all on tenant-* to user:tenant
            """);
    for (Action action : Action.values()) {
      users.add("without-" + action.word());
      rules.append(
          "allow all on * to user:without-%s\ndeny %<s on * to user:without-%<s\n"
              .formatted(action.word()));
    }
    cluster = new SecureCluster(folder, rules.toString(), users);
    cluster.user("feeder", "--password").succeeded();
    http = HttpClient.newBuilder().sslContext(cluster.trust).build();
    admin = cluster.client(cluster.a.url(), "admin");
    millrace("admin", "", "deploy", "-e", PROGRAM, "--name", "p").succeeded();
    String rows =
        IntStream.range(0, ROWS)
            .mapToObj(n -> "{\"t\":\"%s\",\"k\":\"k%d\",\"n\":%d}\n".formatted(START, n % 10, n))
            .collect(Collectors.joining());
    Eventually.await(
        "tasks on both nodes",
        () -> {
          ProjectInfo status = admin.status("p");
          return status.tasks() == status.plannedTasks()
              && status.diagnosis().nodes().stream().filter(node -> node.tasks() > 0).count() == 2;
        });
    millrace("feeder", rows, "produce", "p.S").succeeded();
    Eventually.await("all rows", () -> statement("Secret").rowsOut() == ROWS);
    // The windows lie behind an exchange, so their rows are committed later.
    Eventually.await(
        "the window's rows",
        () -> admin.query("p", "SELECT k FROM Open", List.of()).rows().size() == 10);
  }

  @AfterAll
  static void stop() throws Exception {
    cluster.close();
  }

  /** Every route that the server has, as it lists them itself. */
  static Stream<Route> routes() {
    return cluster.a.routes().stream();
  }

  @ParameterizedTest
  @MethodSource("routes")
  void everyRouteRefusesACallerWithNoCredentialsOrWithoutThePermission(Route route)
      throws Exception {
    String path = route.path().replace("{name}", "p").replaceAll("[{<]\\w+[}>]|\\*", "S");
    if (route.need() == Need.NONE) {
      assertThat(route.method() + " " + route.path()).matches("GET (/health/\\w+|/|/console/.*)");
      assertThat(send(route.method(), path, null).statusCode()).isNotIn(401, 403);
      return;
    }
    HttpResponse<String> anonymous = send(route.method(), path, null);
    assertThat(anonymous.statusCode()).isEqualTo(401);
    assertThat(anonymous.headers().firstValue("WWW-Authenticate")).isPresent();
    assertThat(send(route.method(), path, "not-a-token").statusCode()).isEqualTo(401);
    if (route.need() == Need.NODE) {
      assertThat(send(route.method(), path, cluster.token("admin")).statusCode()).isEqualTo(401);
      return;
    }
    assertThat(send(route.method(), path, cluster.token("nobody")).statusCode()).isEqualTo(403);
    if (route.need() == Need.ANY) {
      assertThat(FOR_ANY_PERMISSION).contains(route.method() + " " + route.path());
    } else {
      String lacking = cluster.token("without-" + route.need().action().word());
      assertThat(send(route.method(), path, lacking).statusCode()).isEqualTo(403);
    }
    if (route.path().contains("{name}")) {
      assertThat(send(route.method(), path, cluster.token("tenant")).statusCode()).isEqualTo(403);
    }
    String harmless = path.replace("/projects/p", "/projects/absent");
    assertThat(send(route.method(), harmless, cluster.token("admin")).statusCode())
        .isNotIn(401, 403);
  }

  @Test
  void usersSeeAndUseOnlyWhatTheRulesGiveThem() throws Exception {
    assertThat(
            millrace("reader", "", "consume", "p.even", "--from-beginning", "--count", "50")
                .succeeded())
        .hasLineCount(50);
    assertThat(millrace("reader", "", "query", "p", "SELECT k FROM Open").succeeded())
        .hasLineCount(10);
    assertThat(millrace("reader", "", "query", "p", "SELECT k FROM Secret").err())
        .contains("no access rule allows query on p.Secret to reader");
    assertThat(millrace("reader", "", "list").err()).contains("no access rule allows status");
    ProjectInfo described = cluster.client(cluster.a.url(), "reader").describe("p");
    assertThat(described.inputs()).isEmpty();
    assertThat(described.outputs()).extracting(ProjectInfo.Output::stream).containsExactly("Even");
    assertThat(described.windows()).extracting(ProjectInfo.Window::name).containsExactly("Open");

    assertThat(cluster.client(cluster.a.url(), "tenant").list()).isEmpty();
    assertThat(millrace("tenant", "", "status", "tenant-x").err()).doesNotContain("are p");
    assertThat(send("GET", "/metrics", cluster.token("tenant")).statusCode()).isEqualTo(403);
    String copy =
        "CREATE INPUT STREAM S SCHEMA (n INTEGER) PROPERTIES TOPIC = 'p.S'; SELECT n FROM S";
    Programs.Result refused = millrace("tenant", "", "deploy", "-e", copy, "--name", "tenant-x");
    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.err()).contains("S reads the topic p.S, and no access rule allows consume");
    assertThat(admin.list()).extracting(ProjectInfo::name).containsExactly("p");

    List<JsonNode> audit = new ArrayList<>();
    for (String line : Files.readAllLines(folder.resolve("a/logs/audit.log"))) {
      audit.add(new ObjectMapper().readTree(line));
    }
    assertThat(audit)
        .extracting(
            line ->
                Stream.of("event", "user", "request", "status")
                    .map(field -> line.path(field).asText())
                    .collect(Collectors.joining(" ")))
        .containsSubsequence(
            "allowed admin PUT /api/v1/projects/p ",
            "finished admin PUT /api/v1/projects/p 200",
            "allowed feeder POST /api/v1/projects/p/streams/S ",
            "refused tenant PUT /api/v1/projects/tenant-x 403");
  }

  @Test
  void theCommandLineSignsInAndExplainsARefusal() throws Exception {
    Map<String, String> environment =
        new HashMap<>(Map.of("MILLRACE_SERVER", cluster.urlOfB.toString()));
    assertThat(Programs.millrace(environment, "", "list").err())
        .contains("not trusted", "--ca-cert");
    environment.put("MILLRACE_CA_CERT", cluster.certificate.certificate().toString());
    assertThat(Programs.millrace(environment, "", "drop", "p").err())
        .contains("needs credentials", "MILLRACE_TOKEN");
    // The first check of a password is slow, and on a busy machine a command would not wait for it.
    String pair = Base64.getEncoder().encodeToString("feeder:feeder's password".getBytes(UTF_8));
    HttpRequest first =
        HttpRequest.newBuilder(cluster.urlOfB.resolve("/api/v1/node"))
            .header("Authorization", "Basic " + pair)
            .build();
    assertThat(http.send(first, HttpResponse.BodyHandlers.ofString()).body())
        .contains("\"name\":\"feeder\"");
    environment.put("MILLRACE_PASSWORD", "feeder's password");
    Programs.millrace(environment, "", "produce", "p.S", "--user", "feeder").succeeded();

    String plain = "http://" + cluster.urlOfB.getAuthority();
    assertThat(Programs.millrace(environment, "", "list", "--server", plain).exitCode())
        .isEqualTo(3);
    assertThatThrownBy(
            () ->
                new MillraceClient(cluster.a.url(), Credentials.NONE, cluster.trust)
                    .produce("p", "S", "{}".getBytes(UTF_8)))
        .hasMessageContaining("needs credentials");
  }

  @Test
  void aPageOfAnotherOriginIsRefusedEvenWithCredentials() throws Exception {
    HttpRequest request =
        request("DELETE", "/api/v1/projects/p", cluster.token("admin"))
            .header("Origin", "https://page.example")
            .build();
    assertThat(http.send(request, HttpResponse.BodyHandlers.ofString()).body())
        .contains("another origin");
  }

  @Test
  void aFeedEndsWhenItsUserIsRemoved() {
    try (RowFeed feed =
        cluster.client(cluster.a.url(), "leaver").consume("p", "Even", false, null)) {
      cluster.user("leaver", "--remove").succeeded();
      assertThatThrownBy(() -> feed.next(() -> {})).hasMessageContaining("is wrong");
    }
  }

  @Test
  void statusAddsUpBothNodesAndSaysWhyAStreamIsSilent() throws InterruptedException {
    for (URI node : List.of(cluster.a.url(), cluster.urlOfB)) {
      MillraceClient client = cluster.client(node, "admin");
      Eventually.await("the whole count", () -> client.status("p").inputs().get(0).read() == ROWS);
    }
    Eventually.await("state on disk", () -> admin.status("p").diagnosis().stateBytes() > 0);
    Eventually.await("a timer", () -> statement("Daily").timers() > 0);
    assertThat(statement("Even"))
        .isEqualTo(new Diagnosis.Statement("Even", ROWS, ROWS / 2, 0, 0, null));
    Diagnosis diagnosis = admin.status("p").diagnosis();
    assertThat(diagnosis.nodes()).extracting(Diagnosis.Node::node).containsExactly("a", "b");
    assertThat(diagnosis.heldBy().stream()).isEqualTo("S");
    assertThat(Instant.parse(statement("Daily").nextTimer())).isAfter(Instant.parse(START));
    String shown = millrace("admin", "", "status", "p", "--format", "table").succeeded();
    assertThat(shown)
        .contains(
            "held by partition",
            "the clock stands at " + START + " until S has a later row or a heartbeat",
            "Never has had 100 rows in and none out; no timer is set",
            "Daily has had 100 rows in and none out; its next timer is for 2025-01-02");
  }

  @Test
  void metricsAddUpOverTheNodesAndHaveAllThatTheAlertsUse() throws Exception {
    System.gc();
    String ofA = send("GET", "/metrics", cluster.token("admin")).body();
    HttpRequest toB =
        request("GET", "/", cluster.token("admin")).uri(cluster.urlOfB.resolve("/metrics")).build();
    String both = ofA + http.send(toB, HttpResponse.BodyHandlers.ofString()).body();
    assertThat(sum(both, "millrace_records_read_total{project=\"p\",stream=\"S\"}"))
        .isEqualTo(ROWS);
    assertThat(sum(both, "millrace_statement_rows_out_total{project=\"p\",statement=\"Even\"}"))
        .isEqualTo(ROWS / 2.0);
    assertThat(sum(both, "millrace_nodes ")).isEqualTo(4);
    assertThat(sum(ofA, "millrace_memory_budget_bytes")).isEqualTo(64 << 20);
    for (String positive :
        List.of(
            "kafka_consumed_bytes",
            "kafka_produced_bytes",
            "kafka_commits",
            "kafka_rebalances",
            "kafka_threads",
            "rocksdb_memtable_bytes",
            "memory_rocksdb_bytes")) {
      assertThat(sum(ofA, "millrace_" + positive)).as(positive).isPositive();
    }
    assertThat(names("(millrace|jvm)_\\w+", Files.readString(Path.of("../monitoring/alerts.yml"))))
        .allSatisfy(name -> assertThat(both).containsPattern("(?m)^" + name + "[{ ]"));
    assertThat(names("millrace_\\w+", Files.readString(Path.of("../docs/operating.md"))))
        .containsAll(names("(?m)^millrace_\\w+", ofA));
  }

  @Test
  void aWrongKafkaSettingStopsTheStartAndIsNotQuoted() {
    String[] server = {
      "server", "--verbose", "--config", cluster.config().toString(), "--listen", "127.0.0.1:0"
    };
    Map<String, String> environment = new HashMap<>(cluster.environment("c", "a-wrong-password"));
    Programs.Result wrong = Programs.millrace(environment, "", server);
    assertThat(wrong.err()).contains("Authentication failed").doesNotContain("a-wrong-password");
    environment.put(
        "MILLRACE_CONFIG_KAFKA_SASL_JAAS_CONFIG", "a.Module required password=two halves;");
    assertThat(Programs.millrace(environment, "", server).err())
        .contains("is malformed")
        .doesNotContain("halves");
    environment.put("MILLRACE_CONFIG_KAFKA_SECURITY_PROTOCL", "SSL");
    assertThat(Programs.millrace(environment, "", server).err())
        .contains("unknown setting kafka.security.protocl");
  }

  @Test
  @Order(Integer.MAX_VALUE - 1)
  void statusNamesANodeThatDoesNotAnswer() throws Exception {
    Programs.run("sh", "-c", "kill -STOP " + cluster.b.pid()).succeeded();
    try {
      assertThat(admin.status("p").warnings())
          .anyMatch(text -> text.startsWith("the figures leave out b"));
    } finally {
      Programs.run("sh", "-c", "kill -CONT " + cluster.b.pid()).succeeded();
    }
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void onSigtermANodeFinishesRequestsHandsOverItsTasksAndHasLoggedNoSecret() throws Exception {
    var upload =
        (HttpsURLConnection)
            cluster.urlOfB.resolve("/api/v1/projects/p/streams/S").toURL().openConnection();
    upload.setSSLSocketFactory(cluster.trust.getSocketFactory());
    upload.setRequestProperty("Authorization", "Bearer " + cluster.token("without-query"));
    upload.setRequestProperty("Content-Type", "application/x-ndjson");
    upload.setDoOutput(true);
    upload.setChunkedStreamingMode(0);
    OutputStream body = upload.getOutputStream();
    body.write(("{\"t\":\"" + START + "\",").getBytes(UTF_8));
    body.flush();
    Eventually.await(
        "the upload to begin",
        () -> contentOf(folder.resolve("b/logs/audit.log").toFile()).contains("without-query"));
    try (RowFeed feed =
        cluster.client(cluster.urlOfB, "reader").consume("p", "Even", false, null)) {
      cluster.b.destroy();
      assertThatThrownBy(() -> feed.next(() -> {})).hasMessageContaining("the node is stopping");
    }
    body.write("\"k\":\"last\",\"n\":1}\n".getBytes(UTF_8));
    body.close();
    assertThat(upload.getInputStream()).asString(UTF_8).contains("\"sent\":1,\"unreadable\":0");
    assertThat(cluster.b.waitFor(1, TimeUnit.MINUTES)).isTrue();
    Eventually.await(
        "all tasks on a",
        () -> {
          ProjectInfo status = admin.status("p");
          return status.diagnosis().nodes().size() == 1 && status.tasks() == status.plannedTasks();
        });
    Eventually.await("the last row", () -> admin.status("p").inputs().get(0).read() == ROWS + 1);

    String log = Files.readString(folder.resolve("b/logs/node.log"));
    assertThat(log).contains("sasl.jaas.config", "Node b of cluster secure");
    assertThat(
            log
                + Files.readString(folder.resolve("b.out"))
                + Files.readString(folder.resolve("b/logs/audit.log")))
        .doesNotContain(SecureCluster.KAFKA_PASSWORD, "feeder's password", cluster.token("admin"));
  }

  private static Diagnosis.Statement statement(String into) {
    return admin.status("p").diagnosis().statements().stream()
        .filter(statement -> statement.into().equals(into))
        .findFirst()
        .orElseThrow();
  }

  private static double sum(String metrics, String series) {
    return metrics
        .lines()
        .filter(line -> line.startsWith(series))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  private static Set<String> names(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  private static Programs.Result millrace(String user, String stdin, String... arguments) {
    return Programs.millrace(
        Map.of(
            "MILLRACE_SERVER", cluster.a.url().toString(),
            "MILLRACE_CA_CERT", cluster.certificate.certificate().toString(),
            "MILLRACE_TOKEN", cluster.token(user)),
        stdin,
        arguments);
  }

  private static HttpResponse<String> send(String method, String path, String token)
      throws IOException, InterruptedException {
    return http.send(request(method, path, token).build(), HttpResponse.BodyHandlers.ofString());
  }

  private static HttpRequest.Builder request(String method, String path, String token) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(cluster.a.url().resolve(path))
            .method(method, HttpRequest.BodyPublishers.noBody());
    return token == null ? request : request.header("Authorization", "Bearer " + token);
  }
}
