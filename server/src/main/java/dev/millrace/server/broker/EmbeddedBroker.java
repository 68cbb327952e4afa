package dev.millrace.server.broker;

import dev.millrace.server.folder.FolderLock;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/**
 * A single-node KRaft broker on loopback. Its folder keeps the topics from one start to the next.
 */
public final class EmbeddedBroker implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String CONTROLLER = "CONTROLLER";
  private static final int NODE_ID = 1;

  private final KafkaRaftServer server;
  private final FolderLock lock;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, FolderLock lock, int port) {
    this.server = server;
    this.lock = lock;
    this.port = port;
  }

  /**
   * Starts a broker and returns when it serves clients.
   *
   * @param port the port for clients, or 0 for a free one
   * @throws UncheckedIOException with a message for the user, if the port or the folder is taken
   */
  public static EmbeddedBroker start(Path folder, int port) {
    return start(folder, port, Map.of());
  }

  /** The same, with more of Kafka's settings. The listener for clients is called CLIENTS. */
  public static EmbeddedBroker start(Path folder, int port, Map<String, String> more) {
    FolderLock lock = FolderLock.take(folder, "broker");
    try {
      Path data = folder.toAbsolutePath().resolve("kafka");
      Ports ports = Ports.find(port);
      if (!Files.exists(data.resolve("meta.properties"))) {
        format(data);
      }
      Properties settings = settings(data, ports);
      settings.putAll(more);
      var server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
      try {
        server.startup();
      } catch (RuntimeException e) {
        server.shutdown();
        throw e;
      }
      return new EmbeddedBroker(server, lock, ports.clients());
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** The value for {@code bootstrap.servers}. */
  public String address() {
    return HOST + ":" + port;
  }

  @Override
  public void close() {
    try (lock) {
      server.shutdown();
      server.awaitShutdown();
    }
  }

  /** The quorum is static, so the controller's port is stored nowhere and may differ each time. */
  private record Ports(int clients, int controller) {
    static Ports find(int wanted) {
      InetAddress loopback = InetAddress.getLoopbackAddress();
      try (var clients = new ServerSocket(wanted, 1, loopback);
          var controller = new ServerSocket(0, 1, loopback)) {
        return new Ports(clients.getLocalPort(), controller.getLocalPort());
      } catch (IOException e) {
        throw new UncheckedIOException(
            "the broker cannot listen on %s:%d (%s); stop what uses that port, or choose another"
                .formatted(HOST, wanted, e.getMessage()),
            e);
      }
    }
  }

  private static void format(Path data) {
    try {
      new Formatter()
          .setPrintStream(
              new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
          .setNodeId(NODE_ID)
          .setClusterId(Uuid.randomUuid().toString())
          .setDirectories(List.of(data.toString()))
          .setMetadataLogDirectory(data.toString())
          .setControllerListenerName(CONTROLLER)
          .setReleaseVersion(MetadataVersion.latestProduction())
          .run();
    } catch (Exception e) {
      throw new UncheckedIOException(
          "cannot prepare the broker's folder " + data + ": " + e.getMessage(), new IOException(e));
    }
  }

  private static Properties settings(Path data, Ports ports) {
    String clients = "CLIENTS://" + HOST + ":" + ports.clients();
    String controller = HOST + ":" + ports.controller();
    Properties settings = new Properties();
    settings.setProperty("process.roles", "broker,controller");
    settings.setProperty("node.id", Integer.toString(NODE_ID));
    settings.setProperty("log.dirs", data.toString());
    settings.setProperty("listeners", clients + "," + CONTROLLER + "://" + controller);
    settings.setProperty("advertised.listeners", clients);
    settings.setProperty(
        "listener.security.protocol.map", "CLIENTS:PLAINTEXT,CONTROLLER:PLAINTEXT");
    settings.setProperty("inter.broker.listener.name", "CLIENTS");
    settings.setProperty("controller.listener.names", CONTROLLER);
    settings.setProperty("controller.quorum.voters", NODE_ID + "@" + controller);
    settings.setProperty("message.max.bytes", Integer.toString(32 << 20));
    for (String one :
        List.of(
            "offsets.topic.replication.factor",
            "offsets.topic.num.partitions",
            "transaction.state.log.replication.factor",
            "transaction.state.log.min.isr",
            "transaction.state.log.num.partitions",
            "share.coordinator.state.topic.replication.factor",
            "share.coordinator.state.topic.min.isr")) {
      settings.setProperty(one, "1");
    }
    // Starting, stopping and aborting a dead producer's transaction each wait for one of these.
    settings.setProperty("group.initial.rebalance.delay.ms", "0");
    settings.setProperty("broker.heartbeat.interval.ms", "250");
    settings.setProperty("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
    settings.setProperty("log.cleaner.dedupe.buffer.size", Integer.toString(16 << 20));
    return settings;
  }
}
