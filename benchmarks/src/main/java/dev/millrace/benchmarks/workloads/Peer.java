package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.comparison.EngineName;
import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.comparison.PeerProcess;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.runtime.ProjectTopics;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * The process of {@code streams} or {@code drain}. It reads a job from standard input, runs it
 * until the next line comes, and answers each line when it has done what it says.
 */
public final class Peer {
  private Peer() {}

  /** The arguments are the engine's name, the broker's address and a folder for state. */
  public static void main(String[] arguments) throws Exception {
    EngineName engine = EngineName.valueOf(arguments[0]);
    String address = arguments[1];
    var commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (Admin admin = Admin.create(Broker.clientSettings(address))) {
      System.out.println(PeerProcess.DONE);
      for (String line = commands.readLine(); line != null; line = commands.readLine()) {
        Job job = job(line.split(" ", -1));
        seek(admin, job);
        AutoCloseable running =
            engine == EngineName.DRAIN
                ? new Drain(job, address)
                : new StreamsJob(job, address, Path.of(arguments[2]));
        try (running) {
          System.out.println(PeerProcess.DONE);
          commands.readLine();
        }
        new ProjectTopics(admin).deleteInternal(job.name());
        System.out.println(PeerProcess.DONE);
      }
    }
  }

  private static Job job(String[] words) {
    return new Job(
        words[0],
        Workload.valueOf(words[1].toUpperCase(Locale.ROOT)),
        Integer.parseInt(words[2]),
        Integer.parseInt(words[3]));
  }

  private static void seek(Admin admin, Job job) {
    OffsetSpec first = OffsetSpec.forTimestamp(job.firstMilli());
    Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
    Broker.offsets(admin, Input.TRADES, first, IsolationLevel.READ_COMMITTED)
        .forEach((partition, offset) -> commits.put(partition, new OffsetAndMetadata(offset)));
    KafkaCalls.await(admin.alterConsumerGroupOffsets(job.name(), commits).all());
  }
}
