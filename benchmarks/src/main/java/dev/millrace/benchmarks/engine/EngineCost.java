package dev.millrace.benchmarks.engine;

import dev.millrace.benchmarks.task.RowCost;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time that one trade takes through an engine, from making its row to reading its results. */
@Fork(
    value = 1,
    jvmArgsAppend = {
      "-XX:+UseParallelGC",
      "-Xms1g",
      "-Xmx1g",
      "-XX:NewRatio=7",
      "-XX:+IgnoreUnrecognizedVMOptions",
      "-XX:+UseTransparentHugePages"
    })
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls start().
public class EngineCost extends RowCost {
  static final String MILLRACE = "millrace";
  static final String ESPER = "esper";
  static final int ROWS = 20_000;

  @Param public Query query;

  /** JMH varies the parameter whose name sorts last the fastest, so the engines take turns. */
  @Param({MILLRACE, ESPER})
  public String system;

  final Digest digest = new Digest();
  private Contestant contestant;
  private Tape tape;

  @Setup
  public void start() throws ReflectiveOperationException {
    contestant =
        switch (system) {
          case MILLRACE -> new MillraceContestant(query, digest);
          case ESPER ->
              Class.forName("dev.millrace.benchmarks.esper.EsperContestant")
                  .asSubclass(Contestant.class)
                  .getConstructor(Query.class, Digest.class)
                  .newInstance(query, digest);
          default -> throw new IllegalArgumentException("no system is called " + system);
        };
    tape = new Tape(query, contestant);
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public long row() {
    tape.play(ROWS);
    return digest.results();
  }

  /** Fails the benchmark unless all its results were those of a plain computation. */
  @TearDown
  public void stop() {
    contestant.close();
    Digest expected = new Digest();
    new Tape(query, new PlainContestant(query, expected)).play(tape.played());
    digest.requireSame(expected);
  }
}
