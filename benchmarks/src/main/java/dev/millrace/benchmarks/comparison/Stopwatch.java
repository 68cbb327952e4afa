package dev.millrace.benchmarks.comparison;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.millrace.benchmarks.kafka.Broker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.kafka.common.TopicPartition;

/**
 * Times a job by what the broker shows: from the first byte of input that it serves, to the last
 * commit of output. No engine's planning, start-up or joining of a group is counted.
 */
final class Stopwatch {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** An engine is asked whether it has finished no more often, since answering costs it time. */
  private static final Duration ASKING = Duration.ofMillis(500);

  private record Reading(long nanos, Duration cpu) {}

  private final Broker broker;
  private final ServedBytes served;
  private final Engine engine;
  private final Job job;
  private final long createdAt = System.nanoTime();
  private final FutureTask<Job> starting;
  private Map<TopicPartition, Long> output = Map.of();

  Stopwatch(Broker broker, ServedBytes served, Engine engine, Job job) {
    this.broker = broker;
    this.served = served;
    this.engine = engine;
    this.job = job;
    starting =
        new FutureTask<>(
            () -> {
              engine.start(job);
              return job;
            });
  }

  /** Starts the job, and returns when it has finished. */
  Measurement run() throws IOException, InterruptedException, ExecutionException {
    List<String> inputs = job.query().inputTopics();
    long servedBefore = served.of(inputs);
    new Thread(starting).start();
    while (served.of(inputs) == servedBefore) {
      pause(5);
    }
    Reading start = read();
    Reading end = lastCommit(start);
    return new Measurement(
        job.rows(), Duration.ofNanos(end.nanos() - start.nanos()), end.cpu().minus(start.cpu()));
  }

  /** Whether all that the output topic now holds was committed within the measured time. */
  boolean timedAllOutput() {
    return output.equals(broker.ends(job.outputTopic(), READ_UNCOMMITTED));
  }

  private Reading lastCommit(Reading start) throws InterruptedException, ExecutionException {
    Reading last = start;
    long askAt = start.nanos() + ASKING.toNanos();
    while (true) {
      pause(20);
      Map<TopicPartition, Long> now = broker.ends(job.outputTopic(), READ_COMMITTED);
      if (!now.equals(output)) {
        output = now;
        last = read();
        askAt = last.nanos() + ASKING.toNanos();
      } else if (System.nanoTime() - askAt > 0) {
        Duration quiet = Duration.ofNanos(System.nanoTime() - last.nanos());
        if (starting.isDone()
            && timedAllOutput()
            && engine.hasFinished(job, quiet)
            && timedAllOutput()) {
          starting.get();
          return last;
        }
        askAt = System.nanoTime() + ASKING.toNanos();
      }
    }
  }

  private Reading read() {
    return new Reading(System.nanoTime(), engine.process().cpuTime());
  }

  private void pause(long millis) throws InterruptedException, ExecutionException {
    engine.process().requireAlive();
    if (starting.isDone()) {
      starting.get();
    }
    if (System.nanoTime() - createdAt > PATIENCE.toNanos()) {
      throw engine.process().failure("did not finish " + job);
    }
    Thread.sleep(millis);
  }
}
