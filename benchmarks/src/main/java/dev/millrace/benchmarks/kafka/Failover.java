package dev.millrace.benchmarks.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.RequestException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Kills one of two nodes under a steady load, and times the longest that any result then takes. */
final class Failover {
  private static final String PROJECT = "failover";
  private static final int KEYS = 100;
  private static final int PAD_BYTES = 750;
  private static final int ROWS_PER_SECOND = 500;
  private static final int SECONDS_BEFORE = 15;
  private static final int SECONDS_AFTER = 40;
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM Bulk SCHEMA (k INTEGER, pad STRING);
      CREATE INPUT STREAM Steady SCHEMA (k INTEGER);
      CREATE PUBLIC WINDOW Large SCHEMA (k INTEGER, pad STRING) KEEP LAST PER k;
      INSERT INTO Large SELECT * FROM Bulk;
      INSERT INTO Counts SELECT S.k, COUNT(*) AS n FROM (SELECT T.k FROM Steady T, Large L WHERE T.k = L.k) S GROUP BY S.k;
      CREATE PUBLIC WINDOW Latest SCHEMA (k INTEGER, n LONG) KEEP LAST PER k;
      INSERT INTO Latest SELECT * FROM Counts;
      """;

  private final Broker broker;
  private final Loader loader;
  private final MillraceClient survivor;
  private volatile boolean asking = true;

  Failover(Broker broker, Loader loader, MillraceClient survivor) {
    this.broker = broker;
    this.loader = loader;
    this.survivor = survivor;
  }

  void measure(int megabytes, Child victim) throws InterruptedException, ExecutionException {
    survivor.deploy(PROJECT, DeployRequest.of(PROGRAM));
    Loader.await(
        "both nodes to have tasks and standbys",
        () ->
            survivor.status(PROJECT).diagnosis().nodes().stream()
                    .filter(node -> node.tasks() > 0 && node.standbyTasks() > 0)
                    .count()
                == 2);
    int rows = load(megabytes);
    System.out.printf("%,d rows, %,d MB of state%n", rows, stateBytes() >> 20);
    IntStream.range(0, KEYS)
        .forEach(key -> loader.send(PROJECT + ".Steady", key, "{\"k\":" + key + "}"));
    loader.awaitEffect(survivor, PROJECT);

    FutureTask<List<Double>> waits = new FutureTask<>(this::follow);
    FutureTask<String> snapshots = new FutureTask<>(this::ask);
    List.of(waits, snapshots).forEach(work -> new Thread(work).start());
    long start = System.nanoTime();
    for (int row = 0; row < steadyRows(); row++) {
      TimeUnit.NANOSECONDS.sleep(
          start + TimeUnit.SECONDS.toNanos(row) / ROWS_PER_SECOND - System.nanoTime());
      if (row == SECONDS_BEFORE * ROWS_PER_SECOND) {
        victim.process().destroyForcibly();
      }
      loader.send(PROJECT + ".Steady", row, "{\"k\":" + row % KEYS + "}");
    }
    List<Double> seconds = waits.get();
    asking = false;
    System.out.printf(
        "median wait for a result: %.2f s; longest, across the kill: %.1f s%n%s%n",
        seconds.get(seconds.size() / 2), seconds.get(seconds.size() - 1), snapshots.get());
  }

  private static int steadyRows() {
    return (SECONDS_BEFORE + SECONDS_AFTER) * ROWS_PER_SECOND;
  }

  /** Random text, so that RocksDB's compression gains little. */
  private int load(int megabytes) throws InterruptedException {
    SplittableRandom random = new SplittableRandom(1);
    byte[] pad = new byte[PAD_BYTES];
    int rows = 0;
    while (stateBytes() < (long) megabytes << 20) {
      for (int end = rows + 100 * megabytes; rows < end; rows++) {
        random.nextBytes(pad);
        loader.send(
            PROJECT + ".Bulk",
            rows,
            "{\"k\":%d,\"pad\":\"%s\"}".formatted(rows, Base64.getEncoder().encodeToString(pad)));
      }
      loader.awaitEffect(survivor, PROJECT);
    }
    return rows;
  }

  private long stateBytes() {
    return survivor.status(PROJECT).diagnosis().stateBytes();
  }

  /** Checks that each key is counted up by one, and gives the waits of the steady rows, sorted. */
  private List<Double> follow() throws IOException {
    Map<String, Object> settings = Broker.clientSettings(broker.address());
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    ObjectMapper json = new ObjectMapper();
    long[] counts = new long[KEYS];
    List<Double> waits = new ArrayList<>();
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(10);
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(
          IntStream.range(0, Broker.PARTITIONS)
              .mapToObj(partition -> new TopicPartition(PROJECT + ".Counts", partition))
              .toList());
      while (waits.size() < steadyRows()) {
        if (System.nanoTime() - deadline > 0) {
          throw new IllegalStateException("only " + waits.size() + " results came");
        }
        for (var record : consumer.poll(Duration.ofMillis(20))) {
          JsonNode row = json.readTree(record.value());
          long count = ++counts[row.path("k").asInt()];
          if (row.path("n").asLong() != count) {
            throw new IllegalStateException(row + " came where the count " + count + " was due");
          }
          if (count > 1) {
            // A result has the timestamp of its row, which the broker gave it.
            waits.add((System.currentTimeMillis() - record.timestamp()) / 1000.0);
          }
        }
      }
    }
    Collections.sort(waits);
    return waits;
  }

  /**
   * A count that was shown and then aborted would fall when its task goes on from the last commit.
   */
  private String ask() throws InterruptedException {
    long[] shown = new long[KEYS];
    int whole = 0;
    int refused = 0;
    while (asking) {
      try {
        List<List<JsonNode>> rows =
            survivor.query(PROJECT, "SELECT k, n FROM Latest", List.of()).rows();
        if (rows.size() != KEYS
            || rows.stream().anyMatch(row -> row.get(1).asLong() < shown[row.get(0).asInt()])) {
          throw new IllegalStateException(
              "a snapshot is partial, or takes back an earlier one: " + rows);
        }
        rows.forEach(row -> shown[row.get(0).asInt()] = row.get(1).asLong());
        whole++;
      } catch (RequestException e) {
        if (!e.unreachable()) {
          throw e;
        }
        refused++;
      }
      Thread.sleep(20);
    }
    return "snapshots: %d whole, none taking back an earlier one; %d retryable errors"
        .formatted(whole, refused);
  }
}
