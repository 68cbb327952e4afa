package dev.millrace.benchmarks.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.ProjectInfo;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Json;
import dev.millrace.runtime.RecordHeaderNames;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Feeds a running project one backlog after another. Each is loaded in one transaction, so the
 * project sees it all at once: neither loading nor starting the project falls in the measured time.
 */
final class Backlogs implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(15);
  private static final long LOOK_MILLIS = 50;

  /** What the node spent on a backlog. */
  record Cost(long rows, Duration time, Duration cpu) {
    double rowsPerSecond() {
      return rows * 1e9 / time.toNanos();
    }

    double cpuMicrosPerRow() {
      return cpu.toNanos() / 1e3 / rows;
    }
  }

  /** Hears how much of a backlog has been read, from 0 to 1. */
  interface Progress {
    void reached(double share) throws IOException;
  }

  private final Json<Reading> json = new Json<>(Reading.class);
  private final Node node;
  private final Project project;
  private final int partitions;
  private final KafkaProducer<byte[], byte[]> producer;
  private long released;
  private long loaded;

  Backlogs(Node node, Project project) {
    this.node = node;
    this.project = project;
    Map<String, Object> settings = Broker.clientSettings(node.broker().address());
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, project.input());
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) PATIENCE.toMillis());
    settings.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10);
    settings.put(ProducerConfig.LINGER_MS_CONFIG, 100);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    partitions = producer.partitionsFor(project.input()).size();
    producer.initTransactions();
  }

  void add(Reading row) {
    if (loaded++ == 0) {
      producer.beginTransaction();
    }
    int partition = row.sensor() % partitions;
    send(new ProducerRecord<>(project.input(), partition, row.ts(), null, json.write(row)));
  }

  /**
   * Lets the project see the rows so far, and times it until it has committed their results.
   *
   * @param until where a heartbeat moves the clock, in milliseconds since 1970
   */
  Cost release(long until, Progress progress) throws IOException, InterruptedException {
    Instant end = Instant.ofEpochMilli(until);
    for (int partition = 0; partition < partitions; partition++) {
      var heartbeat =
          new ProducerRecord<byte[], byte[]>(project.input(), partition, until, null, null);
      heartbeat.headers().add(RecordHeaderNames.CLOCK, end.toString().getBytes(UTF_8));
      send(heartbeat);
    }
    producer.flush();
    long start = System.nanoTime();
    Duration cpu = node.process().cpuTime();
    producer.commitTransaction();
    for (ProjectInfo status = project.status(); !reached(status, end); status = project.status()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw node.process().failure("did not finish its backlog");
      }
      progress.reached((double) (status.inputs().get(0).read() - released) / loaded);
      Thread.sleep(LOOK_MILLIS);
    }
    Cost cost =
        new Cost(
            loaded,
            Duration.ofNanos(System.nanoTime() - start),
            node.process().cpuTime().minus(cpu));
    released += loaded;
    loaded = 0;
    return cost;
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  private static boolean reached(ProjectInfo status, Instant end) {
    return status.clock() != null && !Instant.parse(status.clock()).isBefore(end);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A send that fails makes the commit fail.
  private void send(ProducerRecord<byte[], byte[]> record) {
    producer.send(record);
  }
}
