package dev.millrace.benchmarks.engine;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.util.ListStatistics;

/**
 * {@code benchmarks/engine}: runs {@link EngineCost} in rounds, and prints the ratios. JMH alone
 * would run all forks of one engine before the other's, while the machine's speed drifts.
 */
public final class EngineRace {
  private static final int DEFAULT_ROUNDS = 3;

  private EngineRace() {}

  /** The arguments are JMH's. Its number of forks is the number of rounds. */
  public static void main(String[] arguments) throws CommandLineOptionException, RunnerException {
    Options given = new CommandLineOptions(arguments);
    Options round =
        new OptionsBuilder()
            .parent(given)
            .include(EngineCost.class.getName())
            .forks(1)
            .shouldFailOnError(true)
            .build();
    Map<Query, Map<String, ListStatistics>> rates = new EnumMap<>(Query.class);
    for (int left = given.getForkCount().orElse(DEFAULT_ROUNDS); left > 0; left--) {
      for (RunResult result : new Runner(round).run()) {
        rates
            .computeIfAbsent(
                Query.valueOf(result.getParams().getParam("query")), q -> new HashMap<>())
            .computeIfAbsent(result.getParams().getParam("system"), s -> new ListStatistics())
            .addValue(1_000 / result.getPrimaryResult().getScore());
      }
    }
    print(rates);
  }

  private static void print(Map<Query, Map<String, ListStatistics>> rates) {
    System.out.println("\nMillions of rows a second: the median of the rounds, and their range.");
    ListStatistics logarithms = new ListStatistics();
    rates.forEach(
        (query, systems) -> {
          System.out.printf("%-8s", query);
          ListStatistics millrace = systems.get(EngineCost.MILLRACE);
          ListStatistics esper = systems.get(EngineCost.ESPER);
          systems.forEach(
              (system, rate) ->
                  System.out.printf(
                      Locale.ROOT,
                      "  %s %5.2f (%5.2f-%5.2f)",
                      system,
                      rate.getPercentile(50),
                      rate.getMin(),
                      rate.getMax()));
          if (millrace != null && esper != null) {
            double ratio = millrace.getPercentile(50) / esper.getPercentile(50);
            logarithms.addValue(Math.log(ratio));
            System.out.printf(Locale.ROOT, "  ratio %.2f", ratio);
          }
          System.out.println();
        });
    if (logarithms.getN() > 0) {
      System.out.printf(Locale.ROOT, "Geometric mean: %.2f%n", Math.exp(logarithms.getMean()));
    }
  }
}
