package dev.millrace.benchmarks.workloads;

import dev.millrace.benchmarks.comparison.Bench;
import dev.millrace.benchmarks.comparison.EngineName;
import dev.millrace.benchmarks.comparison.Method;
import dev.millrace.benchmarks.comparison.Options;
import dev.millrace.benchmarks.comparison.Report;
import dev.millrace.benchmarks.comparison.Rounds;
import dev.millrace.server.log.Logs;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run}. Results go to stdout, and progress to stderr. */
@Command(
    name = "benchmarks/run",
    description = "Measures Millrace and its peers from Kafka to Kafka. See docs/performance.md.",
    sortOptions = false)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the options.
public final class Benchmarks implements Callable<Integer> {
  private static final Method USUAL = new Method(3, 60, 5, 24_000_000);

  @Option(names = "--workload", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Workload> workloads = List.of(Workload.values());

  @Option(names = "--engine", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<EngineName> engineNames = List.of();

  @Option(names = "--quick", description = "Only millrace, streams and flink.")
  private boolean quick;

  @Mixin private Options options = new Options();

  public static void main(String[] arguments) {
    Logs.silence();
    System.exit(
        new CommandLine(new Benchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Method method = options.method(USUAL);
    Report report = Bench.with(options, bench -> measure(bench, method));
    report.lines(options).forEach(System.out::println);
    return report.faultless() ? 0 : 1;
  }

  private Report measure(Bench bench, Method method)
      throws IOException, InterruptedException, ExecutionException {
    Set<EngineName> engines = engines();
    for (EngineName name : engines) {
      switch (name) {
        case MILLRACE -> {}
        case FLINK, FLINK_ROCKSDB -> bench.addFlink(name);
        case STREAMS, DRAIN -> bench.add(name, new PeerEngine(name, bench));
      }
    }
    System.err.printf(Locale.ROOT, "Loading %,d trades%n", method.rows());
    Input.load(bench.broker(), method.rows());
    return new Rounds(bench, method, EnumSet.copyOf(workloads), engines).ofEqualTime();
  }

  private Set<EngineName> engines() {
    if (!engineNames.isEmpty()) {
      return EnumSet.copyOf(engineNames);
    }
    if (quick) {
      return EnumSet.of(EngineName.MILLRACE, EngineName.STREAMS, EngineName.FLINK);
    }
    return options.tune() ? EnumSet.of(EngineName.MILLRACE) : EnumSet.allOf(EngineName.class);
  }
}
