package dev.millrace.benchmarks.kafka;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.utils.Utils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run}. Results go to stdout, and progress to stderr. */
@Command(
    name = "benchmarks/run",
    description = "Measures Millrace and its peers from Kafka to Kafka. See docs/performance.md.",
    sortOptions = false)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the options.
public final class Benchmarks implements Callable<Integer> {
  private static final int SMOKE_ROWS = 100_000;

  /** The first run of a workload is too short to size the counted ones by. */
  private static final int LEAST_WARM_UP_ROUNDS = 2;

  @Option(names = "--workload", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Workload> workloads = List.of(Workload.values());

  @Option(names = "--engine", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<EngineName> engineNames = List.of();

  @Option(names = "--quick", description = "Leave out drain, unless --engine names it.")
  private boolean quick;

  @Option(names = "--json", description = "Print a line of JSON for each workload and engine.")
  private boolean json;

  @Option(names = "--smoke", description = "Only check that all works: quick, small, cold, once.")
  private boolean smoke;

  @Option(names = "--repeats", description = "Counted runs of each (default: ${DEFAULT-VALUE}).")
  private int repeats = 3;

  @Option(names = "--warm-up", description = "Seconds for each JVM (default: ${DEFAULT-VALUE}).")
  private int warmUpSeconds = 75;

  @Option(names = "--seconds", description = "The length of a run (default: ${DEFAULT-VALUE}).")
  private double runSeconds = 8;

  @Option(names = "--rows", description = "Rows to load (default: ${DEFAULT-VALUE}).")
  private int rows = 16_000_000;

  @Option(names = "--launcher", hidden = true)
  private Path launcher = Path.of("bin/millrace");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this.")
  boolean help;

  private final Map<EngineName, Engine> engines = new EnumMap<>(EngineName.class);
  private int jobs;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    if (repeats < 1 || runSeconds <= 0 || rows < SMOKE_ROWS) {
      System.err.println(
          "--repeats and --seconds must be positive, and --rows at least " + SMOKE_ROWS);
      return CommandLine.ExitCode.USAGE;
    }
    if (smoke) {
      repeats = 1;
      warmUpSeconds = 0;
      rows = SMOKE_ROWS;
    }
    rows -= rows % Workload.SLICE_MILLIS;
    Path folder = Files.createTempDirectory("millrace-benchmarks-");
    try (Broker broker = new Broker(launcher, folder)) {
      List<Series> results = new ArrayList<>();
      for (Workload workload : EnumSet.copyOf(workloads)) {
        chosenEngines().forEach(engine -> results.add(new Series(workload, engine)));
      }
      try {
        startEngines(folder, broker);
        measure(broker, results);
      } finally {
        engines.values().forEach(Engine::close);
      }
      Report report = new Report(results);
      (json ? report.json() : report.table()).forEach(System.out::println);
      return results.stream().allMatch(Series::verified) ? 0 : 1;
    } finally {
      Utils.delete(folder.toFile());
    }
  }

  private Set<EngineName> chosenEngines() {
    if (!engineNames.isEmpty()) {
      return EnumSet.copyOf(engineNames);
    }
    return quick || smoke
        ? EnumSet.of(EngineName.MILLRACE, EngineName.STREAMS)
        : EnumSet.allOf(EngineName.class);
  }

  /** The node is started even if it is not measured, since the peers take its JVM options. */
  private void startEngines(Path folder, Broker broker) throws IOException, InterruptedException {
    Engine millrace = new MillraceEngine(launcher, folder, broker);
    engines.put(EngineName.MILLRACE, millrace);
    List<String> options = millrace.process().jvmOptions();
    System.err.println("JVM options of every engine: " + String.join(" ", options));
    for (EngineName name : chosenEngines()) {
      if (name != EngineName.MILLRACE) {
        engines.put(name, new PeerEngine(name, options, folder, broker));
      }
    }
  }

  private void measure(Broker broker, List<Series> all)
      throws IOException, InterruptedException, ExecutionException {
    System.err.printf(Locale.ROOT, "Loading %,d trades%n", rows);
    broker.load(rows);
    if (warmUpSeconds > 0) {
      for (EngineName engine : chosenEngines()) {
        warmUp(broker, all.stream().filter(series -> series.engine() == engine).toList());
      }
    }
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (Series series : all) {
        run(broker, series, true);
      }
    }
  }

  private void warmUp(Broker broker, List<Series> ofOneEngine)
      throws IOException, InterruptedException, ExecutionException {
    long end = System.nanoTime() + Duration.ofSeconds(warmUpSeconds).toNanos();
    int count = ofOneEngine.size();
    for (int i = 0; i < LEAST_WARM_UP_ROUNDS * count || System.nanoTime() - end < 0; i++) {
      run(broker, ofOneEngine.get(i % count), false);
    }
  }

  private void run(Broker broker, Series series, boolean counts)
      throws IOException, InterruptedException, ExecutionException {
    String name = String.format(Locale.ROOT, "job%04d", ++jobs);
    Job job = new Job(name, series.workload(), rows - series.nextRows(rows), rows);
    Measurement run =
        Stopwatch.measure(broker, Objects.requireNonNull(engines.get(series.engine())), job);
    series.add(run, counts, runSeconds);
    System.err.printf(
        Locale.ROOT,
        "%-7s %-8s %-8s %,11d rows in %5.2f s: %,10.0f rows/s, %5.2f CPU us/row, %s%n",
        counts ? "run" : "warm-up",
        series.workload(),
        series.engine(),
        run.rows(),
        run.seconds(),
        run.rowsPerSecond(),
        run.cpuMicrosPerRow(),
        Objects.requireNonNullElse(run.fault(), "verified"));
  }
}
