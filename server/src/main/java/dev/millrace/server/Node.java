package dev.millrace.server;

import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.server.access.Access;
import dev.millrace.server.access.AuditLog;
import dev.millrace.server.access.Certificates;
import dev.millrace.server.adapter.NodeAdapters;
import dev.millrace.server.broker.EmbeddedBroker;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.folder.FolderLock;
import dev.millrace.server.http.HttpApi;
import dev.millrace.server.http.Listener;
import dev.millrace.server.http.Route;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.peers.Member;
import dev.millrace.server.peers.Peers;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.Deployer;
import dev.millrace.server.project.Names;
import dev.millrace.server.project.RemoteReads;
import dev.millrace.server.project.Supervisor;
import dev.millrace.server.rows.RowSender;
import dev.millrace.server.settings.Security;
import dev.millrace.server.settings.Settings;
import dev.millrace.server.status.Gatherer;
import dev.millrace.server.status.NodeMeters;
import dev.millrace.server.status.Release;
import dev.millrace.state.CacheBudget;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running node. */
public final class Node implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  /** What has been opened, the latest first. */
  private final Deque<AutoCloseable> opened;

  private final URI url;
  private final String kafka;
  private final HttpApi api;

  private Node(NodeOptions options, Deque<AutoCloseable> opened) {
    this.opened = opened;
    Security security = options.settings().security();
    Access access = new Access(security);
    SSLContext tls = security.tls() == null ? null : Certificates.context(security.tls());
    // Bound early: a port that is taken fails at once, and early clients wait rather than fail.
    ServerSocketChannel socket;
    Address address;
    try {
      socket = keep(ServerSocketChannel.open());
      address = Address.bind(socket, options);
    } catch (IOException e) {
      throw new Problem(
          Problem.Kind.CONFLICT,
          "cannot listen on %s:%d (%s); choose another address with --listen"
              .formatted(options.host(), options.port(), e.getMessage()),
          e);
    }
    warnOfExposure(address, security);
    keep(FolderLock.take(options.folder(), "node"));
    AuditLog audit = auditLog(options);
    url =
        URI.create((tls == null ? "http://" : "https://") + address.host() + ":" + address.port());
    kafka =
        options.kafka() != null
            ? options.kafka()
            : keep(EmbeddedBroker.start(options.folder(), options.kafkaPort())).address();
    KafkaClients clients = keep(KafkaClients.connect(kafka, options.settings().kafka()));
    String id = Objects.requireNonNullElseGet(options.settings().nodeId(), address::nodeId);
    String advertised =
        Objects.requireNonNullElseGet(
            options.settings().placement().advertise(), address::advertised);
    try {
      Peers peers = keep(new Peers(clients, options.cluster(), new Member(id, advertised), tls));
      api =
          keep(
              new HttpApi(
                  new Listener(socket, address.host().toLowerCase(Locale.ROOT), tls),
                  access,
                  audit,
                  new HttpApi.Identity(id, options.cluster(), kafka, Release.version()),
                  assemble(options, id, clients, peers),
                  options.settings()));
    } catch (KafkaException e) {
      throw clients.explain(e);
    }
    LOG.info("Node {} of cluster {} listens on {} and uses {}", id, options.cluster(), url, kafka);
  }

  /**
   * Returns when the node serves requests. Its projects may still be starting. A failure that the
   * user can mend is a {@link Problem} or an {@link java.io.UncheckedIOException}.
   */
  public static Node start(NodeOptions options) {
    Names.check("cluster", options.cluster(), "--cluster");
    Deque<AutoCloseable> opened = new ArrayDeque<>();
    try {
      return new Node(options, opened);
    } catch (RuntimeException e) {
      closeAll(opened);
      throw e;
    }
  }

  public URI url() {
    return url;
  }

  /** The brokers that it uses. */
  public String kafka() {
    return kafka;
  }

  /** The routes that it serves. */
  public List<Route> routes() {
    return api.routes();
  }

  /** Stops taking requests, lets every project commit, and then stops an embedded broker. */
  @Override
  public synchronized void close() {
    closeAll(opened);
  }

  private HttpApi.Parts assemble(
      NodeOptions options, String id, KafkaClients clients, Peers peers) {
    Settings settings = options.settings();
    PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    opened.push(meters::close);
    NodeAdapters adapters =
        keep(
            new NodeAdapters(
                clients,
                settings.outside(),
                settings.registry().client(),
                settings.limits().recordBytes(),
                id));
    RuntimeSettings runtime =
        new RuntimeSettings(
            clients.common(),
            options.folder().toAbsolutePath().resolve("state").resolve(options.cluster()),
            id,
            settings.threads(),
            settings.commitInterval(),
            new CacheBudget(settings.cacheBytes()),
            settings.memory().rocksDbBytes(),
            settings.limits(),
            adapters.databases(),
            settings.registry().client(),
            RemoteReads.neighbours(peers, settings.standbys()));
    int recordBytes = settings.limits().recordBytes();
    ProjectTopics topics =
        new ProjectTopics(clients.admin(), settings.retentionBytes(), recordBytes);
    Catalog catalog = keep(Catalog.open(clients, options.cluster()));
    Supervisor supervisor = keep(new Supervisor(catalog, topics, adapters, runtime, meters));
    RemoteReads.serve(peers, supervisor);
    supervisor.start();
    return new HttpApi.Parts(
        clients,
        peers,
        catalog,
        new Deployer(options.cluster(), catalog, topics, adapters, settings),
        supervisor,
        keep(new RowSender(clients, recordBytes, runtime.registry())),
        new Gatherer(peers, supervisor),
        meters,
        keep(
            new NodeMeters(
                meters, supervisor, peers, runtime, settings.memory().bytes(), options.folder())));
  }

  private @Nullable AuditLog auditLog(NodeOptions options) {
    Security security = options.settings().security();
    if (security.auditLog() == null && !security.authenticates() && security.rules() == null) {
      return null;
    }
    Path usual = options.folder().resolve("logs").resolve("audit.log");
    return keep(new AuditLog(Objects.requireNonNullElse(security.auditLog(), usual)));
  }

  private static void warnOfExposure(Address address, Security security) {
    if (address.ip().isLoopbackAddress()) {
      return;
    }
    if (!security.authenticates()) {
      LOG.warn("this node asks for no credentials: whoever reaches its port can use it");
    } else if (security.tls() == null) {
      LOG.warn(
          "credentials and rows cross the network in the clear; set tls.certificate and tls.key");
    }
  }

  private <T extends AutoCloseable> T keep(T resource) {
    opened.push(resource);
    return resource;
  }

  private static void closeAll(Deque<AutoCloseable> opened) {
    while (!opened.isEmpty()) {
      try {
        opened.pop().close();
      } catch (Exception e) {
        LOG.warn("trouble while stopping: {}", Problem.rootMessage(e), e);
      }
    }
  }
}
