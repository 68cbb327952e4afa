package dev.millrace.benchmarks.kafka;

import static dev.millrace.runtime.KafkaCalls.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.millrace.server.cases.CommittedRecords;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Times a job by what the broker shows: from when its consumer group is first given partitions,
 * before which it can have read nothing, to its last commit of input or output.
 */
final class Stopwatch {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** Longer than any engine's commit interval. Ending too soon would fail the verification. */
  private static final Duration QUIET = Duration.ofMillis(1_500);

  private record Reading(long nanos, Duration cpu) {}

  private final Broker broker;
  private final Engine engine;
  private final Job job;
  private final long createdAt = System.nanoTime();
  private final FutureTask<Job> starting;

  private Stopwatch(Broker broker, Engine engine, Job job) {
    this.broker = broker;
    this.engine = engine;
    this.job = job;
    starting =
        new FutureTask<>(
            () -> {
              engine.start(job);
              return job;
            });
  }

  /** Runs the job. Its output is read only after the engine has stopped. */
  static Measurement measure(Broker broker, Engine engine, Job job)
      throws IOException, InterruptedException, ExecutionException {
    broker.createTopic(job.name());
    Measurement measurement = new Stopwatch(broker, engine, job).run();
    broker.deleteTopic(job.name());
    return measurement;
  }

  private Measurement run() throws IOException, InterruptedException, ExecutionException {
    Map<TopicPartition, Long> inputEnds = broker.ends(Broker.INPUT, READ_COMMITTED);
    new Thread(starting).start();
    String group = assignedGroup();
    for (; group == null; group = assignedGroup()) {
      pause(10);
    }
    Reading start = read();
    while (!hasCommitted(group, inputEnds)) {
      pause(50);
    }
    Reading end = read();
    Map<TopicPartition, Long> output = broker.ends(job.name(), READ_COMMITTED);
    while (System.nanoTime() - end.nanos() < QUIET.toNanos()
        || !output.equals(broker.ends(job.name(), READ_UNCOMMITTED))) {
      pause(20);
      Map<TopicPartition, Long> now = broker.ends(job.name(), READ_COMMITTED);
      if (!now.equals(output)) {
        output = now;
        end = read();
      }
    }
    engine.stop(starting.get());
    return new Measurement(
        job.rows(),
        Duration.ofNanos(end.nanos() - start.nanos()),
        end.cpu().minus(start.cpu()),
        verify(output));
  }

  /** Checks the records that were committed within the measured time. */
  private @Nullable String verify(Map<TopicPartition, Long> timed) {
    if (!timed.equals(broker.ends(job.name(), READ_UNCOMMITTED))) {
      return "more was written after the clock had been stopped";
    }
    Oracle oracle = engine.oracle(job);
    List<String> wrong = new ArrayList<>();
    CommittedRecords.read(
        Broker.clientSettings(broker.address()),
        job.name(),
        record -> {
          if (!oracle.accepts(record.timestamp(), record.value()) && wrong.isEmpty()) {
            wrong.add(new String(record.value(), UTF_8) + " at " + record.timestamp());
          }
        });
    if (!wrong.isEmpty()) {
      return "wrong or repeated: " + wrong.get(0);
    }
    return oracle.missing() == 0 ? null : oracle.missing() + " rows are missing";
  }

  private @Nullable String assignedGroup() {
    for (GroupListing group : await(broker.admin().listGroups().all())) {
      if (group.groupId().contains(job.name())
          && group.groupState().filter(GroupState.STABLE::equals).isPresent()) {
        return group.groupId();
      }
    }
    return null;
  }

  private boolean hasCommitted(String group, Map<TopicPartition, Long> ends) {
    Map<TopicPartition, OffsetAndMetadata> committed =
        await(broker.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    return ends.entrySet().stream()
        .allMatch(
            end -> {
              OffsetAndMetadata offset = committed.get(end.getKey());
              return offset != null && offset.offset() >= end.getValue();
            });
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
