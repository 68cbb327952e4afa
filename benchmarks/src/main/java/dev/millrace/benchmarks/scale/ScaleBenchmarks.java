package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.server.folder.Folders;
import dev.millrace.server.log.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/scale}. A wrong result ends it with a failure. */
@Command(
    name = "benchmarks/scale",
    description = "See docs/performance-scale.md.",
    mixinStandardHelpOptions = true)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the options.
public final class ScaleBenchmarks implements Callable<Integer> {
  private static final String SMALL_HEAP = "-Xmx512m -XX:+ExitOnOutOfMemoryError";
  private static final int SMOKE_DIVISOR = 100;

  /** What to measure. */
  enum Subject {
    LATENCY,
    WINDOW,
    KEYS,
    STATEMENTS,
    PARTITIONS,
    STATE,
    BACKFILL
  }

  @Parameters(description = "Some of ${COMPLETION-CANDIDATES} (default: all).")
  private List<Subject> subjects = List.of(Subject.values());

  @Option(names = "--smoke", description = "Only check that all works, at a hundredth the size.")
  private boolean smoke;

  @Option(names = "--java-options", description = "More options for the node's JVM.")
  private String javaOptions = "";

  @Option(names = "--launcher", required = true, hidden = true)
  private Path launcher = Path.of("");

  public static void main(String[] arguments) {
    Logs.silence();
    System.exit(
        new CommandLine(new ScaleBenchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("millrace-benchmark-");
    try (Broker broker = new Broker(launcher, folder)) {
      List<Subject> squeezed =
          subjects.stream().filter(s -> s == Subject.STATE || s == Subject.BACKFILL).toList();
      List<Subject> others = subjects.stream().filter(s -> !squeezed.contains(s)).toList();
      measure(others, broker, folder.resolve("default"), javaOptions);
      measure(squeezed, broker, folder.resolve("small"), SMALL_HEAP + " " + javaOptions);
    } finally {
      Folders.delete(folder);
    }
    return 0;
  }

  private void measure(List<Subject> some, Broker broker, Path folder, String options)
      throws IOException, InterruptedException {
    if (some.isEmpty()) {
      return;
    }
    int divisor = smoke ? SMOKE_DIVISOR : 1;
    try (Node node = new Node(launcher, Files.createDirectory(folder), broker, options)) {
      for (Subject subject : some) {
        switch (subject) {
          case LATENCY -> new Latency(node, divisor).measure();
          case WINDOW -> new Growth(node, divisor).measureWindows();
          case KEYS -> new Growth(node, divisor).measureKeys();
          case STATEMENTS -> new Statements(node, divisor).measure(Broker.PARTITIONS);
          case PARTITIONS -> new Statements(node, divisor).measure(64);
          case STATE -> new BeyondTheHeap(node, divisor).measureState();
          case BACKFILL -> new BeyondTheHeap(node, divisor).measureBackfill();
        }
      }
    }
  }
}
