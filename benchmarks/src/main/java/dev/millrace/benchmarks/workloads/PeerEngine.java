package dev.millrace.benchmarks.workloads;

import static dev.millrace.runtime.KafkaCalls.await;

import dev.millrace.benchmarks.comparison.Bench;
import dev.millrace.benchmarks.comparison.Engine;
import dev.millrace.benchmarks.comparison.EngineName;
import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.comparison.PeerProcess;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Child;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** A {@link Peer} process, with the JVM options of the Millrace node. */
final class PeerEngine implements Engine {
  /** Longer than the commit interval, for the rows that are still in a repartition topic. */
  private static final Duration QUIET = Duration.ofMillis(1_400);

  private final Broker broker;
  private final PeerProcess peer;

  PeerEngine(EngineName name, Bench bench) throws IOException {
    broker = bench.broker();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(bench.jvmOptions());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Peer.class.getName()));
    command.addAll(
        List.of(name.name(), broker.address(), bench.folder().resolve("peer").toString()));
    peer = new PeerProcess(command, bench.folder().resolve(name + ".log"));
  }

  @Override
  public void start(Job job) throws IOException {
    peer.tell(job.name() + " " + job.query() + " " + job.from() + " " + job.to());
  }

  @Override
  public boolean hasFinished(Job job, Duration quiet) {
    if (job.query() == Workload.REGROUP && quiet.compareTo(QUIET) < 0) {
      return false;
    }
    Map<TopicPartition, OffsetAndMetadata> committed =
        await(broker.admin().listConsumerGroupOffsets(job.name()).partitionsToOffsetAndMetadata());
    return broker.ends(Input.TRADES, IsolationLevel.READ_COMMITTED).entrySet().stream()
        .allMatch(
            end -> {
              OffsetAndMetadata offset = committed.get(end.getKey());
              return offset != null && offset.offset() >= end.getValue();
            });
  }

  @Override
  public void stop(Job job) throws IOException {
    peer.tell("stop");
  }

  @Override
  public Child process() {
    return peer.child();
  }

  @Override
  public void close() {
    peer.child().close();
  }
}
