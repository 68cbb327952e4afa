package dev.millrace.server.http;

import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.project.Deployer;
import dev.millrace.server.project.Supervisor;
import dev.millrace.server.rows.RowSender;
import dev.millrace.server.settings.Settings;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpResponseException;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;

/** A node's HTTP server and its table of routes. */
public final class HttpApi implements AutoCloseable {
  private static final String PROJECT = "/api/v1/projects/{name}";
  private static final String STREAM = PROJECT + "/streams/{stream}";

  /** Long, since a client that is piped into a pager stops reading. */
  private static final Duration IDLE_CONNECTION = Duration.ofMinutes(30);

  /** How a node introduces itself. */
  public record Identity(String node, String cluster, String kafka, String version) {}

  /** What the routes work with. */
  public record Parts(
      KafkaClients kafka,
      Catalog catalog,
      Deployer deployer,
      Supervisor supervisor,
      RowSender sender,
      PrometheusMeterRegistry meters) {}

  private final Parts parts;
  private final StreamRoutes streams;
  private final Javalin server;

  /** Starts serving on a socket that is bound already, to the host name {@code listenHost}. */
  public HttpApi(
      ServerSocketChannel socket,
      String listenHost,
      Identity identity,
      Parts parts,
      Settings settings) {
    this.parts = parts;
    streams =
        new StreamRoutes(
            parts.supervisor(),
            parts.kafka(),
            parts.sender(),
            settings.consumers(),
            parts.meters());
    List<String> hosts = new ArrayList<>(settings.allowedHosts());
    hosts.add(listenHost);
    server =
        Javalin.start(
            config -> {
              listen(config, socket);
              guard(config, new BrowserGuard(hosts));
              route(
                  config.routes,
                  identity,
                  new ProjectRoutes(parts.deployer(), parts.supervisor(), settings));
            });
  }

  @Override
  public void close() {
    streams.stop();
    server.stop();
  }

  private void route(RoutesConfig routes, Identity identity, ProjectRoutes projects) {
    routes.get("/api/v1/node", context -> Messages.answer(context, identity));
    routes.get("/api/v1/projects", projects::list);
    routes.put(PROJECT, projects::deploy);
    routes.get(PROJECT, projects::status);
    routes.delete(PROJECT, projects::drop);
    routes.post(PROJECT + "/query", projects::query);
    routes.post(STREAM, streams::produce);
    routes.get(STREAM, streams::consume);
    routes.get("/health/live", context -> Messages.answer(context, Map.of("status", "live")));
    routes.get(
        "/health/ready",
        context -> {
          parts.catalog().catchUp();
          Messages.answer(context, Map.of("status", "ready"));
        });
    routes.get(
        "/metrics",
        context ->
            context
                .contentType("text/plain; version=0.0.4; charset=utf-8")
                .result(parts.meters().scrape()));
  }

  private void guard(JavalinConfig config, BrowserGuard guard) {
    config.routes.before(
        context -> {
          context.res().setCharacterEncoding("UTF-8");
          context.header("X-Content-Type-Options", "nosniff");
          if (!context.path().startsWith("/health/")) {
            guard.check(context);
          }
        });
    // Javalin prefers its own handler for its own exceptions unless they are named.
    for (var kind : List.of(Exception.class, HttpResponseException.class)) {
      config.routes.exception(
          kind,
          (failure, context) -> ProblemView.of(failure, context, parts.kafka()).send(context));
    }
  }

  private static void listen(JavalinConfig config, ServerSocketChannel socket) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.modifyServer(jetty -> jetty.setErrorHandler(ProblemView::sendRefusal));
    config.jetty.addConnector(
        (jetty, http) -> {
          ServerConnector connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
          connector.setIdleTimeout(IDLE_CONNECTION.toMillis());
          try {
            connector.open(socket);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return connector;
        });
  }
}
