package dev.millrace.benchmarks.comparison;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/chart}. */
@Command(name = "benchmarks/chart", description = "Prints the results of a run as an SVG chart.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the options.
public final class ChartCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RESULTS", description = "The output of benchmarks/run --json.")
  private Path results = Path.of("");

  @Option(names = "--launcher", hidden = true)
  Path launcher = Path.of("");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new ChartCommand()).execute(arguments));
  }

  @Override
  public Integer call() {
    try {
      System.out.print(Chart.of(Files.readAllLines(results)).svg());
      return 0;
    } catch (IOException e) {
      System.err.println("error: cannot read " + results + ": " + e);
    } catch (IllegalArgumentException e) {
      System.err.println("error: " + results + ": " + e.getMessage());
    }
    return 1;
  }
}
