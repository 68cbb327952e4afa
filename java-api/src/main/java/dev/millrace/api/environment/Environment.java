package dev.millrace.api.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.query.Catalog;
import dev.millrace.api.query.Pipeline;
import dev.millrace.api.query.Query;
import dev.millrace.api.query.Source;
import dev.millrace.model.diagnostic.RefusedException;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where queries run, and the catalog of streams that they read. Thread-safe.
 *
 * <p>A wrong query throws {@link RefusedException}, with diagnostics that point into its CCL. Any
 * other refusal by a node, or a node that is out of reach, throws {@link
 * dev.millrace.api.RequestException}.
 */
public final class Environment implements AutoCloseable {
  private final Host host;
  private final Catalog catalog = new Catalog();
  private final Map<String, Project> projects = new LinkedHashMap<>();

  private Environment(Host host) {
    this.host = host;
  }

  /** Runs queries in this process, in memory and without a broker. */
  public static Environment local() {
    return local(Clock.systemUTC());
  }

  /** The same, with the clock that stamps rows in ingestion time. */
  public static Environment local(Clock clock) {
    return local(clock, Map.of());
  }

  /** The same, with the JDBC URLs of the database services that programs use, by their names. */
  public static Environment local(Clock clock, Map<String, String> databases) {
    try {
      Class.forName(
          "dev.millrace.connectors.json.JsonDecoder", false, Environment.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(
          "local() needs the engine; add the dependency dev.millrace:millrace-connectors", e);
    }
    return new Environment(new LocalHost(clock, databases));
  }

  /** Runs queries on a cluster, through the node at a URL such as {@code http://127.0.0.1:8470}. */
  public static Environment connect(String url) {
    return connect(URI.create(url.contains("://") ? url : "http://" + url));
  }

  public static Environment connect(URI url) {
    return connect(new MillraceClient(url));
  }

  /** The same through a client that is set up already, with credentials for one. */
  public static Environment connect(MillraceClient client) {
    return new Environment(new RemoteHost(client));
  }

  /** Adds an input stream to the catalog. */
  public synchronized void declare(Source source) {
    catalog.declare(source);
  }

  /** Adds CCL that goes in front of every query: streams, functions or aggregates. */
  public synchronized void declare(String ccl) {
    catalog.declare(ccl);
  }

  /** Lets later queries read this one's results by a name. Each of them runs its own copy. */
  public synchronized void registerInCatalog(Query query, String name) {
    catalog.register(query, name);
  }

  /** The program that {@link #execute} would deploy. */
  public synchronized String toCcl(Pipeline query) {
    return catalog.toCcl(query);
  }

  /** Runs a query as a project that is named after its text, so that doing it twice is harmless. */
  public Project execute(Pipeline query) {
    String ccl = toCcl(query);
    String digest = UUID.nameUUIDFromBytes(ccl.getBytes(UTF_8)).toString().replace("-", "");
    return deploy("query-" + digest.substring(0, 12), ccl);
  }

  /** Runs a query as the project of that name. */
  public Project execute(Pipeline query, String name) {
    return deploy(name, toCcl(query));
  }

  /** Runs a program of CCL, which does not see the catalog. */
  public Project deploy(String name, String ccl) {
    return deploy(name, DeployRequest.of(ccl));
  }

  /** The same with imported files, parameters and options. */
  public Project deploy(String name, DeployRequest request) {
    return remember(host.deploy(name, request));
  }

  /** A project that runs already, whoever deployed it. */
  public Project project(String name) {
    synchronized (this) {
      Project known = projects.get(name);
      if (known != null && !known.isDropped()) {
        return known;
      }
    }
    return remember(host.find(name));
  }

  /** Sends rows, as {@link Project#publish} does, to every project here that reads the stream. */
  public void publish(String stream, Object... rows) {
    publish(stream, Arrays.asList(rows));
  }

  /** The same for a collection of rows. */
  public void publish(String stream, Iterable<?> rows) {
    Map<String, Project> byTopic = new LinkedHashMap<>();
    for (Project project : running()) {
      project.topicOf(stream).ifPresent(topic -> byTopic.putIfAbsent(topic, project));
    }
    if (byTopic.isEmpty()) {
      throw new IllegalStateException(
          "no running query reads '%s', so its rows would be lost; execute one first"
              .formatted(stream));
    }
    List<byte[]> lines = Json.lines(rows);
    // A bad row must not keep the good ones from the later projects.
    List<Optional<String>> problems =
        byTopic.values().stream().map(project -> project.send(stream, lines)).toList();
    problems.forEach(Project::report);
  }

  /** Moves the clock of every project here, as {@link Project#advanceClock} does. */
  public void advanceClock(Instant time) {
    running().forEach(project -> project.advanceClock(time));
  }

  /** See {@link Project#subscribe}. */
  public Subscription subscribe(String project, String stream) {
    return project(project).subscribe(stream);
  }

  /** See {@link Project#snapshot}. */
  public List<Row> snapshot(String project, String sql, @Nullable Object... parameters) {
    return project(project).snapshot(sql, parameters);
  }

  /**
   * Ends all subscriptions. Local projects end too; those on a node go on until they are dropped.
   */
  @Override
  public void close() {
    host.close();
  }

  private synchronized Project remember(Project project) {
    projects.put(project.name(), project);
    return project;
  }

  private synchronized List<Project> running() {
    projects.values().removeIf(Project::isDropped);
    return List.copyOf(projects.values());
  }
}
