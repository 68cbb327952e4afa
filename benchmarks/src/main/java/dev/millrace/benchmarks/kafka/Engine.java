package dev.millrace.benchmarks.kafka;

import java.io.IOException;

/** Something that runs jobs, one after another, in a JVM of its own. */
interface Engine extends AutoCloseable {
  /** Begins a job. It may return before the job runs, or after it is done. */
  void start(Job job) throws IOException;

  /** Ends the job and removes its internal topics and state. */
  void stop(Job job) throws IOException;

  Oracle oracle(Job job);

  Child process();

  @Override
  void close();
}
