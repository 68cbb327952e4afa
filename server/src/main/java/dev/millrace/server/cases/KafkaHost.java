package dev.millrace.server.cases;

import dev.millrace.cases.CaseHost;
import dev.millrace.cases.CaseRun;
import dev.millrace.model.plan.Plan;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.server.broker.EmbeddedBroker;
import dev.millrace.server.folder.Folders;
import dev.millrace.server.kafka.KafkaClients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Deploys cases to a broker, on topics that it makes up and deletes. */
public final class KafkaHost implements CaseHost {
  /** A case mostly waits, for its group and for commits, so more run than there are cores. */
  private static final int CAPACITY = 8;

  private final KafkaClients clients;
  private final Path folder;
  private final @Nullable EmbeddedBroker broker;
  private final RuntimeSettings settings;
  private final int partitions;
  private final List<KafkaRun> runs = new ArrayList<>();
  private boolean closed;

  private KafkaHost(
      KafkaClients clients, Path folder, @Nullable EmbeddedBroker broker, int partitions) {
    this.clients = clients;
    this.folder = folder;
    this.broker = broker;
    this.partitions = partitions;
    settings =
        RuntimeSettings.of(clients.address(), folder.resolve("state"), "test").withThreads(1);
  }

  /** On a broker in this process, which lives as long as the host. */
  public static KafkaHost embedded(int partitions) {
    Path folder = temporaryFolder();
    EmbeddedBroker broker = EmbeddedBroker.start(folder.resolve("broker"), 0);
    return new KafkaHost(
        KafkaClients.connect(broker.address(), Map.of()), folder, broker, partitions);
  }

  /** On the broker at {@code HOST:PORT}. Throws a Problem within seconds if it does not answer. */
  public static KafkaHost at(String address, int partitions) {
    return new KafkaHost(
        KafkaClients.connect(address, Map.of()), temporaryFolder(), null, partitions);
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
  public synchronized CaseRun open(Plan plan) {
    if (closed) {
      throw new IllegalStateException("the tests were interrupted");
    }
    runs.removeIf(KafkaRun::isClosed);
    KafkaRun run = new KafkaRun(CaseDeployment.of(plan), settings, clients.admin());
    runs.add(run);
    return run;
  }

  /** Also ends the cases that still run, as after Ctrl-C, so that they leave no topics. */
  @Override
  public synchronized void close() {
    closed = true;
    try (broker;
        clients) {
      runs.forEach(KafkaRun::close);
    } finally {
      Folders.delete(folder);
    }
  }

  private static Path temporaryFolder() {
    try {
      return Files.createTempDirectory("millrace-test-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
