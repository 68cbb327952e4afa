package dev.millrace.benchmarks.slices;

import dev.millrace.benchmarks.task.StoredRun;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What a row costs in a tumbling slice, and in a sliding one of a thousand times its slide. The two
 * take turns and are charged their thread's processor time, so a busy machine slows them alike. JMH
 * adds such counters up over iterations and forks, which is why there is one of each.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {"-XX:+UseParallelGC", "-Xms1g", "-Xmx1g", "-Xbatch"})
@Warmup(iterations = 1)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls start().
public class SliceCost {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int SLIDES_IN_SIZE = 1000;
  private static final long LEAST_ROWS = 2_000_000;

  /** How many rows each key has in a slide. */
  @Param({"1", "10", "100"})
  public int rowsPerPane;

  private FedSlice tumbling;
  private FedSlice sliding;

  /** Nanoseconds for each row. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Costs {
    public double tumbling;
    public double sliding;
    public double ratio;
  }

  @Setup
  public void start() throws IOException {
    tumbling = new FedSlice(1, rowsPerPane);
    sliding = new FedSlice(SLIDES_IN_SIZE, rowsPerPane);
  }

  /** Covers whole sizes of the sliding slice, so its panes are turned over as often as ever. */
  @Benchmark
  public void rows(Costs costs) {
    long rowsInSize = SLIDES_IN_SIZE * sliding.rowsPerSecond();
    long rows = Math.max(rowsInSize, LEAST_ROWS);
    long tumblingNanos = 0;
    long slidingNanos = 0;
    for (long sent = 0; sent < rows; sent += StoredRun.ROWS_PER_COMMIT) {
      tumblingNanos += nanosToFeed(tumbling);
      slidingNanos += nanosToFeed(sliding);
    }
    costs.tumbling = (double) tumblingNanos / rows;
    costs.sliding = (double) slidingNanos / rows;
    costs.ratio = costs.sliding / costs.tumbling;
  }

  @TearDown
  public void stop() {
    tumbling.stop();
    sliding.stop();
  }

  private static long nanosToFeed(FedSlice slice) {
    long before = THREADS.getCurrentThreadCpuTime();
    slice.feed();
    return THREADS.getCurrentThreadCpuTime() - before;
  }
}
