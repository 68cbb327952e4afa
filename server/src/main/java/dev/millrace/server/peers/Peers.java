package dev.millrace.server.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.server.access.Hashes;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Secrets;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls between the nodes of a cluster: bytes in, bytes out, by subject, signed both ways. The
 * calling node has applied the access rules already. Thread-safe.
 */
public final class Peers implements AutoCloseable {
  /** The route of calls, which the subject follows. */
  public static final String PATH = "/internal/v1/";

  /** The header of an answer that holds its outcome and its signature. */
  public static final String ANSWER_HEADER = "Millrace-Answer";

  private static final Logger LOG = LoggerFactory.getLogger(Peers.class);
  private static final String DONE = "DONE";
  private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(3);

  /** Answers the calls of one subject. A Problem that it throws is thrown to the caller. */
  public interface Handler {
    byte[] answer(byte[] request) throws InterruptedException;
  }

  /** What goes back over HTTP. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Answer(String header, byte[] body) {}

  private final Member self;
  private final Directory directory;
  private final @Nullable SSLContext tls;
  private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
  private @Nullable HttpClient client;

  /** Joins a cluster. All its nodes use TLS, or none. */
  public Peers(KafkaClients kafka, String cluster, Member self, @Nullable SSLContext tls) {
    this.self = self;
    this.tls = tls;
    directory = new Directory(kafka, cluster, self);
  }

  /** The HOST:PORT at which the others reach this node. */
  public String self() {
    return self.address();
  }

  /** The nodes by id, this one included. One that has died is listed for some seconds more. */
  public List<Member> members() {
    return directory.members();
  }

  /** How long ago a record last came from Kafka. While Kafka works, that is a few seconds. */
  public Duration kafkaSilence() {
    return directory.silence();
  }

  public void handle(String subject, Handler handler) {
    handlers.put(subject, handler);
  }

  /**
   * Calls a node, which may be this one. Throws the handler's Problem, or an UNAVAILABLE one if no
   * signed answer comes in time.
   */
  public byte[] call(String address, String subject, byte[] request, Duration patience)
      throws InterruptedException {
    if (address.equals(self.address())) {
      return handler(subject).answer(request);
    }
    try {
      return send(address, subject, request, patience).get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Problem problem ? problem : unreachable(address, e);
    }
  }

  /** As {@link #call}, over HTTP and without waiting. The future fails with a Problem. */
  public CompletableFuture<byte[]> send(
      String address, String subject, byte[] request, Duration patience) {
    Seal seal = Seal.of(directory.key(), subject, request, System.currentTimeMillis());
    long millis = Math.max(1, patience.toMillis());
    HttpRequest call;
    try {
      call =
          HttpRequest.newBuilder(
                  URI.create((tls == null ? "http://" : "https://") + address + PATH + subject))
              .header("Authorization", seal.header())
              .timeout(Duration.ofMillis(millis))
              .POST(HttpRequest.BodyPublishers.ofByteArray(request))
              .build();
    } catch (IllegalArgumentException e) {
      return CompletableFuture.failedFuture(unreachable(address, e));
    }
    return client()
        .sendAsync(call, HttpResponse.BodyHandlers.ofByteArray())
        .orTimeout(millis, TimeUnit.MILLISECONDS)
        .handle(
            (response, failure) -> {
              if (failure != null) {
                throw unreachable(address, failure);
              }
              return open(address, seal, response);
            });
  }

  /** Throws a Problem unless a node of this cluster wrote the Authorization header. */
  public Seal authenticate(String subject, @Nullable String header) {
    return Seal.check(directory.key(), subject, header, System.currentTimeMillis());
  }

  /** Answers a call that {@link #authenticate} has let in. */
  public Answer answer(Seal seal, String subject, byte[] request) throws InterruptedException {
    if (!Hashes.same(seal.bodyDigest(), Hashes.digest(request))) {
      throw new Problem(Problem.Kind.UNAUTHORIZED, "the body is not the one that was signed");
    }
    String outcome = DONE;
    byte[] body;
    try {
      body = handler(subject).answer(request);
    } catch (RuntimeException e) {
      if (!(e instanceof Problem)) {
        LOG.warn("a call of '{}' from another node failed: {}", subject, e.toString(), e);
      }
      outcome = (e instanceof Problem problem ? problem.kind() : Problem.Kind.FAILED).name();
      String why = e instanceof Problem ? e.getMessage() : self.id() + " failed with " + e;
      body = Secrets.hide(String.valueOf(why)).getBytes(UTF_8);
    }
    return new Answer(outcome + " " + seal.signAnswer(directory.key(), outcome, body), body);
  }

  @Override
  public void close() throws InterruptedException {
    directory.close();
  }

  private Handler handler(String subject) {
    Handler handler = handlers.get(subject);
    if (handler == null) {
      throw new Problem(
          Problem.Kind.UNAVAILABLE,
          "the node %s does not answer '%s'; it may run an older release"
              .formatted(self.id(), subject));
    }
    return handler;
  }

  private byte[] open(String address, Seal seal, HttpResponse<byte[]> response) {
    String[] header = response.headers().firstValue(ANSWER_HEADER).orElse("").split(" ", 2);
    byte[] body = response.body();
    if (header.length != 2
        || !Hashes.same(header[1], seal.signAnswer(directory.key(), header[0], body))) {
      String why =
          switch (response.statusCode()) {
            case 401 -> "it is of another cluster, or its clock is over five minutes off";
            case 503 -> "it is stopping";
            default ->
                "HTTP " + response.statusCode() + ", but not signed by a node of this cluster";
          };
      throw unreachable(address, why, null);
    }
    if (header[0].equals(DONE)) {
      return body;
    }
    throw new Problem(
        Arrays.stream(Problem.Kind.values())
            .filter(kind -> kind.name().equals(header[0]))
            .findFirst()
            .orElse(Problem.Kind.FAILED),
        new String(body, UTF_8));
  }

  /** Made at the first call, since it is slow to start and a lone node never needs it. */
  private synchronized HttpClient client() {
    if (client == null) {
      HttpClient.Builder builder =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .proxy(HttpClient.Builder.NO_PROXY)
              .connectTimeout(CONNECT_PATIENCE);
      client = (tls == null ? builder : builder.sslContext(tls)).build();
    }
    return client;
  }

  private static Problem unreachable(String address, Throwable failure) {
    String why = Problem.rootMessage(failure);
    if (failure.getCause() instanceof ConnectException) {
      why = "no connection";
    } else if (why.contains("TimeoutException")) {
      why = "no answer in time";
    }
    return unreachable(address, why, failure);
  }

  private static Problem unreachable(String address, String why, @Nullable Throwable cause) {
    return new Problem(
        Problem.Kind.UNAVAILABLE,
        "cannot reach the node at %s (%s)".formatted(address, why),
        cause);
  }
}
