package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.connectors.registry.HttpRegistry;
import dev.millrace.connectors.registry.SchemaRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/**
 * A Schema Registry on loopback, written from the documentation of Confluent's REST API, since
 * Confluent's own is not on Maven Central. It checks Avro for backward compatibility.
 */
final class LocalRegistry implements AutoCloseable {
  static final String USER = "key";
  static final String PASSWORD = "s3cret-value";
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Answer(int status, JsonNode body) {}

  private final HttpServer server;
  private final List<ObjectNode> schemas = new ArrayList<>();
  private final Map<String, List<Integer>> subjects = new HashMap<>();
  private volatile boolean down;

  LocalRegistry() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::serve);
    server.start();
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  SchemaRegistry client() {
    return new HttpRegistry(List.of(url()), USER, PASSWORD);
  }

  /** While it is down, it answers everything with 503. */
  void setDown(boolean down) {
    this.down = down;
  }

  /** Each reference is the name of an import, and also the subject whose first version it means. */
  synchronized int add(String subject, String type, String text, String... references) {
    ObjectNode schema = JSON.createObjectNode().put("schema", text);
    if (!type.equals("AVRO")) {
      schema.put("schemaType", type);
    }
    for (String name : references) {
      schema
          .withArray("references")
          .addObject()
          .put("name", name)
          .put("subject", name)
          .put("version", 1);
    }
    if (!schemas.contains(schema)) {
      schemas.add(schema);
    }
    int id = schemas.indexOf(schema) + 1;
    List<Integer> versions = subjects.computeIfAbsent(subject, name -> new ArrayList<>());
    if (!versions.contains(id)) {
      versions.add(id);
    }
    return id;
  }

  synchronized String text(int id) {
    return schemas.get(id - 1).get("schema").asText();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Answer answer = answer(exchange);
      byte[] body = JSON.writeValueAsBytes(answer.body());
      exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
      exchange.sendResponseHeaders(answer.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private synchronized Answer answer(HttpExchange exchange) throws IOException {
    String basic = Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));
    String path = exchange.getRequestURI().getPath();
    if (down) {
      return error(503, 503, "Service Unavailable");
    }
    if (!("Basic " + basic).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      return error(401, 401, "Unauthorized");
    }
    if (path.matches("/schemas/ids/\\d+")) {
      int id = Integer.parseInt(path.substring(path.lastIndexOf('/') + 1));
      return id < 1 || id > schemas.size()
          ? error(404, 40403, "Schema not found")
          : new Answer(200, schemas.get(id - 1));
    }
    if (!path.matches("/subjects/.+/versions(/\\w+)?")) {
      return error(404, 404, "HTTP 404 Not Found");
    }
    String subject = path.substring("/subjects/".length(), path.lastIndexOf("/versions"));
    List<Integer> versions = subjects.getOrDefault(subject, List.of());
    if (exchange.getRequestMethod().equals("POST")) {
      return register(subject, versions, JSON.readTree(exchange.getRequestBody()));
    }
    if (versions.isEmpty()) {
      return error(404, 40401, "Subject not found");
    }
    String wanted = path.substring(path.lastIndexOf('/') + 1);
    int version = wanted.equals("latest") ? versions.size() : Integer.parseInt(wanted);
    int id = versions.get(version - 1);
    return new Answer(
        200,
        schemas
            .get(id - 1)
            .deepCopy()
            .put("subject", subject)
            .put("version", version)
            .put("id", id));
  }

  private Answer register(String subject, List<Integer> versions, JsonNode request) {
    String type = request.path("schemaType").asText("AVRO");
    String text = request.get("schema").asText();
    if (type.equals("AVRO") && !versions.isEmpty()) {
      Schema earlier = new Schema.Parser().parse(text(versions.get(versions.size() - 1)));
      var verdict =
          SchemaCompatibility.checkReaderWriterCompatibility(
              new Schema.Parser().parse(text), earlier);
      if (verdict.getType() != SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE) {
        return error(409, 409, "Schema being registered is incompatible with an earlier schema");
      }
    }
    return new Answer(200, JSON.createObjectNode().put("id", add(subject, type, text)));
  }

  private static Answer error(int status, int code, String message) {
    return new Answer(
        status, JSON.createObjectNode().put("error_code", code).put("message", message));
  }
}
