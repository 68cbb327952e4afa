package dev.millrace.connectors.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A registry behind its REST API. A schema never changes under its id, so each is asked for once.
 */
public final class HttpRegistry implements SchemaRegistry {
  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final int NO_SUCH_SUBJECT = 40401;
  private static final int NO_SUCH_SCHEMA = 40403;
  private static final int MOST_REFERENCES = 200;

  /** A call and its retries must end well within the Kafka transaction that waits for them. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final Duration PAUSE = Duration.ofMillis(250);
  private static final int ROUNDS = 3;
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Answer(URI from, int status, JsonNode body) {
    int errorCode() {
      return status == 404 ? body.path("error_code").asInt() : 0;
    }
  }

  private final List<URI> addresses;
  private final @Nullable String authorization;
  private final HttpClient client;
  private final Map<Integer, WriterSchema> schemas = new ConcurrentHashMap<>();

  /** The addresses are those of one registry's servers, and are tried in turn. */
  public HttpRegistry(List<URI> addresses, @Nullable String user, @Nullable String password) {
    this.addresses = List.copyOf(addresses);
    byte[] credentials = (user + ":" + (password == null ? "" : password)).getBytes(UTF_8);
    authorization =
        user == null ? null : "Basic " + Base64.getEncoder().encodeToString(credentials);
    client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  @Override
  public @Nullable WriterSchema byId(int id) {
    WriterSchema schema = schemas.get(id);
    if (schema == null && id >= 0) {
      Answer answer = call("/schemas/ids/" + id, null);
      if (answer.errorCode() != NO_SUCH_SCHEMA) {
        schema = withReferences(require(answer, "schema", "give schema " + id));
        schemas.put(id, schema);
      }
    }
    return schema;
  }

  @Override
  public @Nullable WriterSchema latest(String subject) {
    Answer answer = call(versions(subject) + "/latest", null);
    return answer.errorCode() == NO_SUCH_SUBJECT
        ? null
        : withReferences(require(answer, "schema", "give the subject " + subject));
  }

  @Override
  public int register(String subject, String type, String text) {
    String body = JSON.createObjectNode().put("schemaType", type).put("schema", text).toString();
    Answer answer = call(versions(subject), body);
    return require(answer, "id", "take the schema for the subject " + subject).get("id").asInt();
  }

  private WriterSchema withReferences(JsonNode found) {
    List<WriterSchema> references = new ArrayList<>();
    addReferences(found, new HashSet<>(), references);
    return schema("record.proto", found, references);
  }

  private void addReferences(JsonNode referrer, Set<String> seen, List<WriterSchema> references) {
    for (JsonNode reference : referrer.path("references")) {
      String name = reference.path("name").asText();
      if (seen.size() < MOST_REFERENCES && seen.add(name)) {
        String subject = reference.path("subject").asText();
        // A version that has been deleted softly still serves the schemas that refer to it.
        String path = versions(subject) + "/" + reference.path("version").asInt() + "?deleted=true";
        JsonNode found = require(call(path, null), "schema", "give the subject " + subject);
        addReferences(found, seen, references);
        references.add(schema(name, found, List.of()));
      }
    }
  }

  private static WriterSchema schema(String name, JsonNode found, List<WriterSchema> references) {
    return new WriterSchema(
        name, found.path("schemaType").asText("AVRO"), found.path("schema").asText(), references);
  }

  private static String versions(String subject) {
    return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20") + "/versions";
  }

  private static JsonNode require(Answer answer, String field, String request) {
    if (answer.status() == 200 && answer.body().has(field)) {
      return answer.body();
    }
    String help =
        switch (answer.status()) {
          case 401, 403 -> "check schema-registry.user and schema-registry.password";
          case 409 -> "keep the columns compatible with its earlier versions, or use another TOPIC";
          default -> "check schema-registry.url";
        };
    throw new RegistryException(
        "the Schema Registry at %s would not %s (HTTP %d, %.300s); %s"
            .formatted(
                answer.from(),
                request,
                answer.status(),
                answer.body().path("message").asText("no reason given"),
                help));
  }

  private Answer call(String path, @Nullable String body) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    String why = "no answer";
    try {
      for (int attempt = 0;
          attempt < ROUNDS * addresses.size() && System.nanoTime() - deadline < 0;
          attempt++) {
        URI address = addresses.get(attempt % addresses.size());
        Thread.sleep(attempt > 0 && attempt % addresses.size() == 0 ? PAUSE.toMillis() : 0);
        CompletableFuture<HttpResponse<byte[]>> call =
            client.sendAsync(request(address, path, body), HttpResponse.BodyHandlers.ofByteArray());
        try {
          long share =
              Math.min(deadline - System.nanoTime(), PATIENCE.toNanos() / addresses.size());
          HttpResponse<byte[]> response = call.get(share, TimeUnit.NANOSECONDS);
          if (response.statusCode() < 500 && response.statusCode() != 429) {
            return new Answer(address, response.statusCode(), parse(response.body()));
          }
          why = "HTTP " + response.statusCode();
        } catch (TimeoutException e) {
          call.cancel(true);
          why = "no answer";
        } catch (ExecutionException e) {
          why =
              e.getCause() instanceof ConnectException
                  ? "no connection"
                  : String.valueOf(e.getMessage());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new RegistryException(
        "the Schema Registry at %s is out of reach (%s); records wait until it is back"
            .formatted(addresses.get(0), why));
  }

  private HttpRequest request(URI address, String path, @Nullable String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(address.toString().replaceFirst("/+$", "") + path))
            .header("Accept", MEDIA_TYPE + ", application/json");
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    if (body != null) {
      request.header("Content-Type", MEDIA_TYPE).POST(HttpRequest.BodyPublishers.ofString(body));
    }
    return request.build();
  }

  private static JsonNode parse(byte[] body) {
    try {
      return JSON.readTree(body);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }
}
