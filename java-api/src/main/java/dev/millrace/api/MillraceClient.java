package dev.millrace.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Talks to one node. Every method throws {@link RequestException} when it fails. Thread-safe. */
public final class MillraceClient {
  public static final String DEFAULT_SERVER = "http://127.0.0.1:8470";

  /** Longer than a node waits for Kafka, so that the node's own explanation gets through. */
  private static final Duration BRIEF = Duration.ofSeconds(9);

  private static final Duration LONG = Duration.ofMinutes(10);

  private final Transport transport;

  public MillraceClient(URI server) {
    this(server, Credentials.NONE);
  }

  public MillraceClient(URI server, Credentials credentials) {
    this(server, credentials, null);
  }

  /** {@code tls} says which certificates to trust (see {@link Trust}); null leaves it to Java. */
  public MillraceClient(URI server, Credentials credentials, @Nullable SSLContext tls) {
    transport = new Transport(server, credentials, tls);
  }

  /**
   * Creates or changes a project, and returns when it runs or has been starting for two minutes.
   */
  public Deployed deploy(String name, DeployRequest request) {
    return patiently("PUT", project(name)).json(request).answer(Deployed.class);
  }

  public List<ProjectInfo> list() {
    return List.of(transport.request("GET", "/projects", BRIEF).answer(ProjectInfo[].class));
  }

  public ProjectInfo status(String name) {
    return transport.request("GET", project(name), BRIEF).answer(ProjectInfo.class);
  }

  /**
   * A project's state on this node, and the streams and windows that the caller may use, with all
   * counts zero. Unlike {@link #status}, it needs no more permission than to use one of them.
   */
  public ProjectInfo describe(String name) {
    return transport.request("GET", project(name) + "/streams", BRIEF).answer(ProjectInfo.class);
  }

  /** Stops a project on all nodes. It keeps its state and its place in its input. */
  public ProjectInfo stop(String name) {
    return patiently("POST", project(name) + "/stop").answer(ProjectInfo.class);
  }

  /**
   * Starts a stopped project; if {@code skip}, past the record at which ON ERROR STOP stopped it.
   */
  public ProjectInfo start(String name, boolean skip) {
    return patiently("POST", project(name) + "/start?skip=" + skip).answer(ProjectInfo.class);
  }

  /** Removes a project with its internal topics and state. Its input and output topics stay. */
  public void drop(String name) {
    patiently("DELETE", project(name)).answer(Object.class);
  }

  /** Sends JSON lines to an input stream, and returns when Kafka has them. */
  public Sent produce(String project, String stream, byte[] jsonLines) {
    return post(stream(project, stream), jsonLines);
  }

  /** Promises on every partition of an input stream that no row before this time will follow. */
  public Sent heartbeat(String project, String stream, Instant time) {
    return post(stream(project, stream) + "?clock=" + encode(time.toString()), new byte[0]);
  }

  /**
   * Follows an output stream, or {@code ERRORS}. No row committed after this returns is missed.
   *
   * @param idle how long a silence ends the feed, or null to go on for ever
   */
  public RowFeed consume(
      String project, String stream, boolean fromBeginning, @Nullable Duration idle) {
    String path =
        stream(project, stream)
            + (fromBeginning ? "?from=beginning" : "?from=end")
            + (idle == null ? "" : "&idleMillis=" + idle.toMillis());
    return feed(path);
  }

  /** Follows an input stream: the records of its topic, read as the stream reads them. */
  public RowFeed consumeInput(String project, String stream, boolean fromBeginning) {
    return feed(
        project(project) + "/inputs/" + encode(stream) + (fromBeginning ? "?from=beginning" : ""));
  }

  private RowFeed feed(String path) {
    try {
      return new RowFeed(
          transport,
          transport.request("GET", path, BRIEF.multipliedBy(2)).open("text/event-stream"));
    } catch (IOException e) {
      throw transport.failure(e);
    }
  }

  /** Runs a snapshot query, whose {@code ?} marks take booleans, numbers, strings or null. */
  public Snapshot query(String project, String sql, List<? extends @Nullable Object> parameters) {
    return patiently("POST", project(project) + "/query")
        .json(Map.of("sql", sql, "parameters", parameters))
        .answer(Snapshot.class);
  }

  /** The latest rows of the error stream. A null stream or reason stands for any. */
  public Errors errors(
      String project, @Nullable String stream, @Nullable String reason, long limit) {
    String query = errorFilter(stream, reason).add("limit=" + limit).toString();
    return patiently("GET", project(project) + "/errors" + query).answer(Errors.class);
  }

  /** Appends each rejected record that is readable now to its input topic again, once. */
  public Errors.Resubmitted resubmit(
      String project, @Nullable String stream, @Nullable String reason) {
    return patiently("POST", project(project) + "/errors/resubmit" + errorFilter(stream, reason))
        .json(Map.of())
        .answer(Errors.Resubmitted.class);
  }

  private static StringJoiner errorFilter(@Nullable String stream, @Nullable String reason) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    if (stream != null) {
      query.add("stream=" + encode(stream));
    }
    return reason == null ? query : query.add("reason=" + encode(reason));
  }

  private Sent post(String path, byte[] jsonLines) {
    return transport
        .request("POST", path, LONG)
        .body("application/x-ndjson", jsonLines)
        .answer(Sent.class);
  }

  /** Asks something quick first, so that a port which never answers is found out in seconds. */
  private Transport.Request patiently(String method, String path) {
    transport.request("GET", "/node", BRIEF).answer(Object.class);
    return transport.request(method, path, LONG);
  }

  private static String project(String name) {
    return "/projects/" + encode(name);
  }

  private static String stream(String project, String stream) {
    return project(project) + "/streams/" + encode(stream);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
