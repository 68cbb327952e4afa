package dev.millrace.server.cases;

import static dev.millrace.runtime.KafkaCalls.await;

import dev.millrace.cases.CaseHost;
import dev.millrace.cases.CaseRun;
import dev.millrace.model.plan.Plan;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.server.broker.EmbeddedBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Deploys cases to a broker, on topics that it makes up and deletes. */
public final class KafkaHost implements CaseHost {
  private static final int ANSWER_MILLIS = 5_000;

  /** A case mostly waits, for its group and for commits, so more run than there are cores. */
  private static final int CAPACITY = 8;

  private final Path folder;
  private final @Nullable EmbeddedBroker broker;
  private final RuntimeSettings settings;
  private final Admin admin;
  private final int partitions;

  private KafkaHost(Path folder, @Nullable EmbeddedBroker broker, String address, int partitions) {
    this.folder = folder;
    this.broker = broker;
    this.partitions = partitions;
    settings = RuntimeSettings.of(address, folder.resolve("state"), "test").withThreads(1);
    admin = Admin.create(settings.kafka());
  }

  /** On a broker in this process, which lives as long as the host. */
  public static KafkaHost embedded(int partitions) {
    Path folder = temporaryFolder();
    EmbeddedBroker broker = EmbeddedBroker.start(folder.resolve("broker"), 0);
    return new KafkaHost(folder, broker, broker.address(), partitions);
  }

  /** On the broker at {@code HOST:PORT}. Throws KafkaException if it does not answer. */
  public static KafkaHost at(String address, int partitions) {
    Path folder = temporaryFolder();
    KafkaHost host = null;
    try {
      host = new KafkaHost(folder, null, address, partitions);
      var soon = new DescribeClusterOptions().timeoutMs(ANSWER_MILLIS);
      await(host.admin.describeCluster(soon).clusterId());
      return host;
    } catch (KafkaException e) {
      if (host != null) {
        host.close();
      }
      delete(folder);
      throw e;
    }
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public long seed() {
    return 0;
  }

  @Override
  public int capacity() {
    return CAPACITY;
  }

  /** Kafka has no timestamps before 1970. */
  @Override
  public long earliestMillis() {
    return 0;
  }

  @Override
  public CaseRun open(Plan plan) {
    return new KafkaRun(CaseDeployment.of(plan), settings, admin);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    if (broker != null) {
      broker.close();
    }
    delete(folder);
  }

  private static Path temporaryFolder() {
    try {
      return Files.createTempDirectory("millrace-test-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void delete(Path folder) {
    try {
      Utils.delete(folder.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
