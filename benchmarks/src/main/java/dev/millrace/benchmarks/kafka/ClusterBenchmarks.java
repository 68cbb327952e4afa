package dev.millrace.benchmarks.kafka;

import dev.millrace.api.RequestException;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.folder.Folders;
import dev.millrace.server.log.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * {@code benchmarks/cluster}: one broker and two nodes with their default settings, on loopback.
 */
@Command(name = "benchmarks/cluster", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class ClusterBenchmarks implements Callable<Integer> {
  /** What to measure. */
  enum Subject {
    FAILOVER,
    SNAPSHOTS
  }

  @Parameters(description = "failover or snapshots")
  private Subject subject = Subject.FAILOVER;

  @Option(names = "--launcher", required = true, hidden = true)
  private Path launcher = Path.of("");

  @Option(names = "--megabytes", description = "The state at a failover, standby copies aside.")
  private int megabytes = 1024;

  @Option(names = "--rows", description = "The rows of the large window of snapshots.")
  private int rows = 1_000_000;

  public static void main(String[] arguments) {
    Logs.silence();
    System.exit(
        new CommandLine(new ClusterBenchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Path folder = Files.createTempDirectory("millrace-benchmark-");
    try (Broker broker = new Broker(launcher, folder);
        MillraceEngine one = node(folder.resolve("one"), broker);
        MillraceEngine two = node(folder.resolve("two"), broker);
        Loader loader = new Loader(broker)) {
      switch (subject) {
        case FAILOVER ->
            new Failover(broker, loader, one.client()).measure(megabytes, two.process());
        case SNAPSHOTS -> new SnapshotRates(loader, one.client()).measure(rows);
      }
    } finally {
      Folders.delete(folder);
    }
    return 0;
  }

  /**
   * Both processes listen before they serve, and a node soon gives up on a broker that is silent.
   */
  private MillraceEngine node(Path folder, Broker broker) throws IOException, InterruptedException {
    KafkaCalls.await(broker.admin().listTopics().names());
    MillraceEngine node = new MillraceEngine(launcher, Files.createDirectory(folder), broker);
    Loader.await(
        "the node to serve",
        () -> {
          node.process().requireAlive();
          try {
            return node.client().list().isEmpty();
          } catch (RequestException notYet) {
            return false;
          }
        });
    return node;
  }
}
