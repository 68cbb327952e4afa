package dev.millrace.benchmarks.comparison;

import dev.millrace.benchmarks.kafka.Child;
import java.io.IOException;
import java.time.Duration;

/** Something that runs jobs, one after another, in a JVM of its own. */
public interface Engine extends AutoCloseable {
  /** Begins a job. It may return before the job runs, or after it is done. */
  void start(Job job) throws IOException;

  /**
   * Whether a job whose {@link #start} has returned will write no more. This only ends the wait,
   * and is not timed. Saying so too soon fails the verification.
   *
   * @param quiet for how long it has committed no output
   */
  boolean hasFinished(Job job, Duration quiet);

  /** Ends the job and removes its internal topics and state. */
  void stop(Job job) throws IOException;

  Child process();

  @Override
  void close();
}
