package dev.millrace.integration.chaos;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** One of three brokers, each also a controller, that keep three copies of everything. */
public final class ReplicatedBroker {
  private static final String CLUSTER_ID = "bWlsbHJhY2UtY2hhb3MtMQ";

  private ReplicatedBroker() {}

  /**
   * The arguments are its folder, its number from 0, the three client ports and the three
   * controller ports.
   */
  public static void main(String[] arguments) throws Exception {
    String folder = arguments[0];
    int id = Integer.parseInt(arguments[1]);
    if (!Files.exists(Path.of(folder, "meta.properties"))) {
      new Formatter()
          .setNodeId(id)
          .setClusterId(CLUSTER_ID)
          .setDirectories(List.of(folder))
          .setMetadataLogDirectory(folder)
          .setControllerListenerName("CONTROLLER")
          .setReleaseVersion(MetadataVersion.latestProduction())
          .run();
    }
    String clients = "PLAINTEXT://127.0.0.1:" + arguments[2 + id];
    Properties settings = new Properties();
    settings.setProperty("process.roles", "broker,controller");
    settings.setProperty("node.id", Integer.toString(id));
    settings.setProperty("log.dirs", folder);
    settings.setProperty("listeners", clients + ",CONTROLLER://127.0.0.1:" + arguments[5 + id]);
    settings.setProperty("advertised.listeners", clients);
    settings.setProperty("controller.listener.names", "CONTROLLER");
    settings.setProperty(
        "controller.quorum.voters",
        IntStream.range(0, 3)
            .mapToObj(each -> each + "@127.0.0.1:" + arguments[5 + each])
            .collect(Collectors.joining(",")));
    settings.setProperty("default.replication.factor", "3");
    settings.setProperty("min.insync.replicas", "2");
    settings.setProperty("offsets.topic.num.partitions", "3");
    settings.setProperty("transaction.state.log.num.partitions", "3");
    settings.setProperty("group.initial.rebalance.delay.ms", "0");
    settings.setProperty("log.cleaner.dedupe.buffer.size", Integer.toString(16 << 20));
    var server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
    server.startup();
    server.awaitShutdown();
  }
}
