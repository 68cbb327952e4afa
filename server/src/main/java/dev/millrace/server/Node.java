package dev.millrace.server;

import dev.millrace.engine.database.Databases;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.server.broker.EmbeddedBroker;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.folder.FolderLock;
import dev.millrace.server.http.HttpApi;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.Deployer;
import dev.millrace.server.project.Names;
import dev.millrace.server.project.Supervisor;
import dev.millrace.server.rows.RowSender;
import dev.millrace.server.settings.Settings;
import dev.millrace.state.CacheBudget;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running node. */
public final class Node implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  /** What has been opened, the latest first. */
  private final Deque<AutoCloseable> opened;

  private final URI url;
  private final String kafka;

  private Node(NodeOptions options, Deque<AutoCloseable> opened) {
    this.opened = opened;
    // Bound first: a port that is taken fails at once, and early clients wait rather than fail.
    ServerSocketChannel socket = bind(options);
    keep(FolderLock.take(options.folder(), "node"));
    int port = socket.socket().getLocalPort();
    String host = options.host().contains(":") ? "[" + options.host() + "]" : options.host();
    url = URI.create("http://" + host + ":" + port);
    kafka =
        options.kafka() != null
            ? options.kafka()
            : keep(EmbeddedBroker.start(options.folder(), options.kafkaPort())).address();
    KafkaClients clients = keep(KafkaClients.connect(kafka, options.settings().kafka()));
    String id = id(options, port);
    try {
      keep(
          new HttpApi(
              socket,
              host.toLowerCase(Locale.ROOT),
              new HttpApi.Identity(id, options.cluster(), kafka, Release.version()),
              assemble(options, id, clients),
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

  /** Stops taking requests, lets every project commit, and then stops an embedded broker. */
  @Override
  public synchronized void close() {
    closeAll(opened);
  }

  private HttpApi.Parts assemble(NodeOptions options, String id, KafkaClients clients) {
    Settings settings = options.settings();
    PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    opened.push(meters::close);
    new JvmMemoryMetrics().bindTo(meters);
    new JvmThreadMetrics().bindTo(meters);
    new UptimeMetrics().bindTo(meters);
    RuntimeSettings runtime =
        new RuntimeSettings(
            clients.common(),
            options.folder().toAbsolutePath().resolve("state").resolve(options.cluster()),
            id,
            settings.threads(),
            settings.commitInterval(),
            new CacheBudget(settings.cacheBytes()),
            settings.rocksDbBytes(),
            settings.limits(),
            Databases.NONE);
    int recordBytes = settings.limits().recordBytes();
    ProjectTopics topics =
        new ProjectTopics(clients.admin(), settings.retentionBytes(), recordBytes);
    Catalog catalog = keep(Catalog.open(clients, options.cluster()));
    Supervisor supervisor = keep(new Supervisor(catalog, topics, runtime, meters));
    supervisor.start();
    return new HttpApi.Parts(
        clients,
        catalog,
        new Deployer(options.cluster(), catalog, topics, settings),
        supervisor,
        keep(new RowSender(clients, recordBytes)),
        meters);
  }

  private ServerSocketChannel bind(NodeOptions options) {
    try {
      var address = new InetSocketAddress(InetAddress.getByName(options.host()), options.port());
      ServerSocketChannel socket = keep(ServerSocketChannel.open()).bind(address, 128);
      if (!address.getAddress().isLoopbackAddress()) {
        LOG.warn("this node asks for no credentials: whoever reaches its port can control it");
      }
      return socket;
    } catch (IOException e) {
      throw new Problem(
          Problem.Kind.CONFLICT,
          "cannot listen on %s:%d (%s); choose another address with --listen"
              .formatted(options.host(), options.port(), e.getMessage()),
          e);
    }
  }

  /** The same after a restart even if the folder is lost, and different on another machine. */
  private static String id(NodeOptions options, int port) {
    String given = options.settings().nodeId();
    return given != null
        ? given
        : (machineName() + "-" + options.host() + "-" + port).replaceAll("[^A-Za-z0-9.-]", "-");
  }

  private static String machineName() {
    // Where the system offers it, the name is read without the look-up that InetAddress makes.
    Path linux = Path.of("/proc/sys/kernel/hostname");
    try {
      return Files.exists(linux)
          ? Files.readAllLines(linux).get(0)
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      throw new Problem(
          Problem.Kind.FAILED, "cannot find this machine's name; set node-id with --config", e);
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
