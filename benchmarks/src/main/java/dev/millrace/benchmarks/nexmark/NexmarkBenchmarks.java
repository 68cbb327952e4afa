package dev.millrace.benchmarks.nexmark;

import dev.millrace.benchmarks.comparison.Bench;
import dev.millrace.benchmarks.comparison.EngineName;
import dev.millrace.benchmarks.comparison.Method;
import dev.millrace.benchmarks.comparison.Options;
import dev.millrace.benchmarks.comparison.Report;
import dev.millrace.benchmarks.comparison.Rounds;
import dev.millrace.server.log.Logs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/nexmark}. Results go to stdout, and progress to stderr. */
@Command(
    name = "benchmarks/nexmark",
    description = "Runs Nexmark on Millrace and on Flink with RocksDB. See docs/nexmark.md.",
    sortOptions = false)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the options.
public final class NexmarkBenchmarks implements Callable<Integer> {
  private static final List<String> TIMED =
      List.of("q1", "q3", "q5", "q7", "q8", "q11", "q17", "q18", "q20");

  private static final Method TIMING = new Method(3, 60, 5, 6_000_000);
  private static final Method COMPARING = new Method(1, 0, 0, 500_000);

  /**
   * People and auctions are few, so a query that reads no bids needs this many times the events.
   */
  private static final int LONGER_WITHOUT_BIDS = 8;

  @Option(names = "--query", split = ",", description = "Of q0 to q22.")
  private List<String> names = List.of();

  @Option(names = "--compare", description = "Only compare the results, by default of all queries.")
  private boolean compare;

  @Mixin private Options options = new Options();

  public static void main(String[] arguments) {
    Logs.silence();
    System.exit(new CommandLine(new NexmarkBenchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    List<String> chosen = !names.isEmpty() ? names : compare ? Queries.NAMES : TIMED;
    if (!Queries.NAMES.containsAll(chosen) || (compare && options.tune())) {
      System.err.println("--query takes q0 to q22, and --compare does not go with --tune");
      return CommandLine.ExitCode.USAGE;
    }
    Method method = options.method(compare ? COMPARING : TIMING);
    boolean longer = !compare && !chosen.stream().allMatch(ComparedQuery::readsBids);
    int count = Math.multiplyExact(method.rows(), longer ? LONGER_WITHOUT_BIDS : 1);
    var topics = new EventTopics(new Events(1, Events.USUAL_RATE), count, method.rows());
    List<ComparedQuery> queries =
        chosen.stream().distinct().map(name -> new ComparedQuery(name, topics, !compare)).toList();
    Report report =
        Bench.with(
            options,
            bench -> {
              List<EngineName> engines = new ArrayList<>(List.of(EngineName.MILLRACE));
              if (!options.tune()) {
                bench.addFlink(EngineName.FLINK_ROCKSDB);
                engines.add(EngineName.FLINK_ROCKSDB);
              }
              topics.load(bench.broker());
              return new Rounds(bench, method.withRows(count), queries, engines).ofEqualInput();
            });
    if (compare) {
      queries.forEach(query -> System.out.printf("%-4s %s%n", query, query.outcome()));
    } else {
      report.lines(options).forEach(System.out::println);
    }
    return report.faultless() ? 0 : 1;
  }
}
