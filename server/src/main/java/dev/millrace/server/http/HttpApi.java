package dev.millrace.server.http;

import dev.millrace.server.access.Access;
import dev.millrace.server.access.AuditLog;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.peers.Peers;
import dev.millrace.server.project.Deployer;
import dev.millrace.server.project.Supervisor;
import dev.millrace.server.rows.RowSender;
import dev.millrace.server.settings.Settings;
import dev.millrace.server.status.Gatherer;
import dev.millrace.server.status.NodeMeters;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpResponseException;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's HTTP server and its table of routes. */
public final class HttpApi implements AutoCloseable {
  private static final String PROJECT = "/api/v1/projects/{name}";
  private static final String STREAM = PROJECT + "/streams/{stream}";

  /** How a node introduces itself. */
  public record Identity(String node, String cluster, String kafka, String version) {}

  /** What the routes work with. */
  public record Parts(
      KafkaClients kafka,
      Peers peers,
      Catalog catalog,
      Deployer deployer,
      Supervisor supervisor,
      RowSender sender,
      Gatherer gatherer,
      MeterRegistry meters,
      NodeMeters metrics) {}

  private final Listener listener;
  private final Parts parts;
  private final Settings settings;
  private final Gate gate;
  private final StreamRoutes streams;
  private final Javalin server;
  private final List<Route> routes;

  /** Starts serving. */
  public HttpApi(
      Listener listener,
      Access access,
      @Nullable AuditLog audit,
      Identity identity,
      Parts parts,
      Settings settings) {
    this.listener = listener;
    this.parts = parts;
    this.settings = settings;
    List<String> hosts = new ArrayList<>(settings.security().allowedHosts());
    // A page that points its own name at the node gains nothing if it needs credentials.
    hosts.add(access.authenticates() ? "*" : listener.host());
    gate = new Gate(access, audit, new BrowserGuard(hosts), parts);
    streams =
        new StreamRoutes(
            gate,
            parts.supervisor(),
            parts.kafka(),
            parts.sender(),
            settings.consumers(),
            parts.meters());
    server =
        Javalin.create(
            config -> {
              listener.configure(config);
              guard(config.routes);
              route(config.routes, identity);
            });
    routes = Route.all(server.unsafe.internalRouter);
    server.start();
  }

  public List<Route> routes() {
    return routes;
  }

  /** Ends the feeds, and lets the other requests that are under way finish. */
  @Override
  public void close() {
    streams.stop();
    listener.drain(settings.drainTime());
    server.stop();
  }

  private void route(RoutesConfig routes, Identity identity) {
    NodeRoutes node = new NodeRoutes(identity, parts);
    ProjectRoutes projects = new ProjectRoutes(gate, parts, settings);
    routes.get("/api/v1/node", node::describe, Need.ANY);
    routes.get("/api/v1/projects", projects::list, Need.ANY);
    routes.put(PROJECT, projects::deploy, Need.DEPLOY);
    routes.get(PROJECT, projects::status, Need.STATUS);
    routes.delete(PROJECT, projects::drop, Need.MANAGE);
    routes.post(PROJECT + "/stop", projects::stop, Need.MANAGE);
    routes.post(PROJECT + "/start", projects::start, Need.MANAGE);
    routes.post(PROJECT + "/query", projects::query, Need.QUERY);
    routes.get(PROJECT + "/streams", projects::describe, Need.ANY);
    routes.post(STREAM, streams::produce, Need.PRODUCE);
    routes.get(STREAM, streams::consume, Need.CONSUME);
    routes.get(PROJECT + "/inputs/{stream}", streams::consumeInput, Need.CONSUME);
    ErrorRoutes errors = new ErrorRoutes(gate, parts, settings.limits().recordBytes());
    routes.get(PROJECT + "/errors", errors::list, Need.CONSUME);
    routes.post(PROJECT + "/errors/resubmit", errors::resubmit, Need.PRODUCE);
    ConsoleRoutes console = new ConsoleRoutes(parts.supervisor(), settings.textLimits());
    routes.get(PROJECT + "/graph", console::graph, Need.STATUS);
    routes.get(PROJECT + "/program", console::program, Need.ANY);
    routes.post("/api/v1/check", console::check, Need.ANY);
    routes.get("/api/v1/language", console::language, Need.ANY);
    routes.get("/api/v1/openapi.json", console::openApi, Need.ANY);
    routes.get("/", console::page, Need.NONE);
    routes.get("/console/<path>", console::file, Need.NONE);
    routes.get("/health/live", node::live, Need.NONE);
    routes.get("/health/ready", node::ready, Need.NONE);
    routes.get("/metrics", node::metrics, Need.STATUS);
    routes.post(Peers.PATH + "{subject}", node::answerPeer, Need.NODE);
  }

  private void guard(RoutesConfig routes) {
    routes.before(
        context -> {
          context.res().setCharacterEncoding("UTF-8");
          context.header("X-Content-Type-Options", "nosniff");
          context.header("X-Frame-Options", "DENY");
        });
    routes.beforeMatched(gate::admit);
    routes.after(gate::finished);
    // Javalin prefers its own handler for its own exceptions unless they are named.
    for (var kind : List.of(Exception.class, HttpResponseException.class)) {
      routes.exception(
          kind,
          (failure, context) -> {
            ProblemView problem = ProblemView.of(failure, context, parts.kafka());
            gate.failed(context, problem);
            problem.send(context);
          });
    }
  }
}
