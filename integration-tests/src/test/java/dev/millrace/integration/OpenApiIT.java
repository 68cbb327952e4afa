package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.server.Node;
import dev.millrace.server.http.Need;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the OpenAPI document to the routes that a node has, and to what they take and answer. */
class OpenApiIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final String PROJECT = "/api/v1/projects/{name}";
  private static final String NAME = TestKafka.uniqueName("described");
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (k STRING, n INTEGER);
      INSERT INTO Out SELECT k, SUM(n) FROM S KEEP 1 HOUR GROUP BY k;
      CREATE PUBLIC WINDOW W KEEP LAST PER k;
      INSERT INTO W SELECT * FROM S;
      """;

  @TempDir static Path folder;
  private static Node node;
  private static JsonNode document;

  private final Set<String> called = new TreeSet<>();

  @BeforeAll
  static void start() throws IOException {
    node = TestNodes.start(folder);
    document = JSON.readTree(send("GET", "/api/v1/openapi.json", "").body());
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void itHasEveryRouteForClientsWithItsNeedAndNoOther() {
    List<String> routes =
        node.routes().stream()
            .filter(route -> route.need() != Need.NODE)
            .filter(route -> !route.path().matches("/|/console/.*"))
            .map(route -> route.method() + " " + route.path() + " " + route.need())
            .toList();
    assertThat(operations().entrySet())
        .map(
            each ->
                each.getKey()
                    + " "
                    + each.getValue().get("x-millrace-need").asText().toUpperCase(Locale.ROOT))
        .containsExactlyInAnyOrderElementsOf(routes);
    assertThat(document.findValuesAsText("$ref"))
        .allMatch(reference -> document.at(reference.substring(1)).isObject());
  }

  @Test
  void everyOperationTakesItsParametersAndAnswersInItsShape() throws Exception {
    call("GET", "/api/v1/node", "");
    call("GET", "/api/v1/openapi.json", "");
    call("GET", "/api/v1/language", "");
    assertThat(call("POST", "/api/v1/check", "SELECT n FROM Nowhere").get("diagnostics"))
        .hasSize(1);
    assertThat(call("POST", "/api/v1/check", PROGRAM).get("streams")).isNotEmpty();
    call("PUT", PROJECT, PROGRAM);
    assertThat(
            call("PUT", PROJECT + "?dryRun=true", PROGRAM.replace("1 HOUR", "2 HOURS"))
                .get("changes"))
        .isNotEmpty();
    call("POST", PROJECT + "/streams/{stream}", "{\"k\":\"a\",\"n\":1}\n{oops");
    Eventually.await(
        "the row",
        () -> !call("POST", PROJECT + "/query", "SELECT * FROM W").get("rows").isEmpty());
    assertThat(call("GET", PROJECT + "/errors", "").get("errors")).hasSize(1);
    call("POST", PROJECT + "/errors/resubmit", "");
    assertThat(call("GET", PROJECT + "/streams/{stream}?back=10&idleMillis=0", "").asText())
        .contains("\"sum_n\":1");
    assertThat(call("GET", PROJECT + "/inputs/{stream}?back=10&idleMillis=0", "").asText())
        .contains("\"row\":{\"k\":\"a\",\"n\":1}");
    for (String part : List.of("", "/streams", "/graph", "/program")) {
      call("GET", PROJECT + part, "");
    }
    for (String path : List.of("/api/v1/projects", "/health/live", "/health/ready", "/metrics")) {
      call("GET", path, "");
    }
    operations().forEach(OpenApiIT::checkParameters);
    call("POST", PROJECT + "/stop", "");
    call("POST", PROJECT + "/start", "");
    call("DELETE", PROJECT, "");
    conform(
        JSON.readTree(send("PUT", PROJECT, "SELECT").body()),
        document.at("/components/schemas/Problem"),
        "problem");

    assertThat(called).containsExactlyInAnyOrderElementsOf(operations().keySet());
  }

  @Test
  void theConsolesFilesAreAllThatIsServedWithoutAnApi() {
    HttpResponse<String> page = send("GET", "/", "");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith("default-src 'none'");
    var linked = Pattern.compile("(?:src|href)=\"([^#\"]+)\"").matcher(page.body()).results();
    assertThat(linked.map(link -> send("GET", "/" + link.group(1), "").statusCode()))
        .containsOnly(200);
    for (String path :
        List.of(
            "absent.js",
            "types.d.ts",
            "lib/uplot/package.json",
            "examples",
            "%2e%2e/openapi.json",
            "lib/uplot/..%2f..%2fx.js")) {
      assertThat(send("GET", "/console/" + path, "").statusCode()).as(path).isBetween(400, 404);
    }
  }

  /** A route that takes any query parameters lists them all when it refuses an unknown one. */
  private static void checkParameters(String operation, JsonNode described) {
    List<String> names = described.path("parameters").findValuesAsText("name");
    if (!names.isEmpty()) {
      String[] parts = operation.split(" ", -1);
      String refusal = send(parts[0], parts[1] + "?unknown=1", "").body();
      String listed = refusal.replaceFirst("(?s).*this request takes ([^\"]*).*", "$1");
      assertThat(listed.split(", ", -1)).as(operation).containsExactlyInAnyOrderElementsOf(names);
    }
  }

  private JsonNode call(String method, String target, String body) {
    String operation = method + " " + target.replaceFirst("\\?.*", "");
    called.add(operation);
    HttpResponse<String> response = send(method, target, body);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    String type =
        response.headers().firstValue("Content-Type").orElseThrow().replaceFirst(";.*", "");
    JsonNode schema =
        operations().get(operation).at("/responses/200/content").required(type).get("schema");
    try {
      JsonNode answer =
          type.endsWith("json")
              ? JSON.readTree(response.body())
              : JSON.valueToTree(response.body());
      conform(answer, schema, operation);
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stricter than JSON Schema: a field that the document does not mention is a fault too. */
  private static void conform(JsonNode value, JsonNode schema, String place) {
    if (schema.has("$ref")) {
      conform(value, document.at(schema.get("$ref").asText().substring(1)), place);
    } else if (schema.has("anyOf")) {
      conform(value, schema.get("anyOf").get(value.isNull() ? 1 : 0), place);
    } else if (schema.has("type")) {
      String type =
          value.isIntegralNumber()
              ? "integer|number"
              : value.getNodeType().name().toLowerCase(Locale.ROOT);
      assertThat(schema.get("type").toString()).as(place).containsPattern(type);
      if (schema.has("enum")) {
        assertThat(schema.get("enum")).as(place).contains(value);
      }
      schema
          .path("required")
          .forEach(name -> assertThat(value.has(name.asText())).as(place + "." + name).isTrue());
      if (value.isArray()) {
        value.forEach(item -> conform(item, schema.required("items"), place + "[]"));
      } else if (schema.has("properties")) {
        value.forEachEntry(
            (name, part) ->
                conform(part, schema.get("properties").required(name), place + "." + name));
      } else if (schema.has("additionalProperties")) {
        value.forEach(part -> conform(part, schema.get("additionalProperties"), place + ".*"));
      }
    }
  }

  private static Map<String, JsonNode> operations() {
    Map<String, JsonNode> operations = new TreeMap<>();
    for (Map.Entry<String, JsonNode> path : document.get("paths").properties()) {
      path.getValue()
          .forEachEntry(
              (method, operation) ->
                  operations.put(method.toUpperCase(Locale.ROOT) + " " + path.getKey(), operation));
    }
    operations.keySet().removeIf(key -> key.startsWith("PARAMETERS"));
    return operations;
  }

  private static HttpResponse<String> send(String method, String target, String body) {
    String path =
        target
            .replace("{name}", NAME)
            .replace("inputs/{stream}", "inputs/S")
            .replace("{stream}", method.equals("GET") ? "Out" : "S");
    var request =
        HttpRequest.newBuilder(URI.create(node.url() + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }
}
