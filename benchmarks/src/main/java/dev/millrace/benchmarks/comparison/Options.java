package dev.millrace.benchmarks.comparison;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that every comparison takes. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the options.
public final class Options {
  private static final int SMOKE_ROWS = 100_000;

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  private CommandSpec command;

  @Option(names = "--json", description = "Print a line of JSON for each query and engine.")
  boolean json;

  @Option(names = "--smoke", description = "Only check that all works: small, cold, once.")
  private boolean smoke;

  @Option(
      names = "--tune",
      description = "A rough figure soon: a short warm-up and two short runs, of millrace alone.")
  private boolean tune;

  @Option(
      names = "--profile",
      paramLabel = "FOLDER",
      description = "Record millrace's counted runs with JFR, and print their hottest methods.")
  @Nullable Path profile;

  @Option(names = "--repeats", description = "Counted runs of each.")
  private @Nullable Integer repeats;

  @Option(names = "--warm-up", description = "Seconds of running for each JVM.")
  private @Nullable Integer warmUpSeconds;

  @Option(names = "--seconds", description = "The least length of a counted run.")
  private @Nullable Double leastSeconds;

  @Option(names = "--rows", description = "Rows to load, which bound the length of a run.")
  private @Nullable Integer rows;

  @Option(names = "--launcher", hidden = true)
  Path launcher = Path.of("bin/millrace");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this.")
  boolean help;

  public boolean tune() {
    return tune;
  }

  /** The method that these options make of the usual one. */
  public Method method(Method usual) {
    Method base =
        smoke
            ? new Method(1, 0, 0, SMOKE_ROWS)
            : tune ? new Method(2, 12, 3, usual.rows() / 2) : usual;
    Method method =
        new Method(
            requireNonNullElse(repeats, base.repeats()),
            requireNonNullElse(warmUpSeconds, base.warmUpSeconds()),
            requireNonNullElse(leastSeconds, base.leastSeconds()),
            requireNonNullElse(rows, base.rows()) / Job.GRAIN * Job.GRAIN);
    if (method.repeats() < 1 || method.leastSeconds() < 0 || method.rows() < SMOKE_ROWS) {
      throw new ParameterException(
          command.commandLine(),
          "--repeats must be at least 1, --seconds at least 0, and --rows at least " + SMOKE_ROWS);
    }
    return method;
  }
}
