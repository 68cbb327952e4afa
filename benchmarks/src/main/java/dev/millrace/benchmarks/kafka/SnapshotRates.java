package dev.millrace.benchmarks.kafka;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * Times snapshots by key on a small and a large window, in turns, over HTTP. Half the keys are on
 * the other node.
 */
final class SnapshotRates {
  private static final String PROJECT = "snapshots";
  private static final int SMALL = 1_000;
  private static final int ROUNDS = 5;
  private static final int CLIENTS = 4;
  private static final Duration TURN = Duration.ofSeconds(2);
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (k INTEGER, name STRING);
      CREATE PUBLIC WINDOW Small SCHEMA (k INTEGER, name STRING) KEEP LAST PER k;
      CREATE PUBLIC WINDOW Large SCHEMA (k INTEGER, name STRING) KEEP LAST PER k;
      INSERT INTO Small SELECT * FROM S WHERE k < 1000;
      INSERT INTO Large SELECT * FROM S;
      """;

  private final Loader loader;
  private final MillraceClient client;

  SnapshotRates(Loader loader, MillraceClient client) {
    this.loader = loader;
    this.client = client;
  }

  void measure(int rows) throws InterruptedException, ExecutionException {
    client.deploy(PROJECT, DeployRequest.of(PROGRAM));
    Loader.await(
        "both nodes to have tasks",
        () ->
            client.status(PROJECT).diagnosis().nodes().stream()
                    .filter(node -> node.tasks() > 0)
                    .count()
                == 2);
    int large = Math.max(SMALL, rows);
    IntStream.range(0, large)
        .forEach(
            key ->
                loader.send(
                    PROJECT + ".S", key, "{\"k\":%d,\"name\":\"row %d\"}".formatted(key, key)));
    loader.awaitEffect(client, PROJECT);
    for (int clients : List.of(CLIENTS, 1)) {
      List<Long> onSmall = new ArrayList<>();
      List<Long> onLarge = new ArrayList<>();
      // The rounds before the first only warm up.
      for (int round = clients == CLIENTS ? -2 * ROUNDS : 0; round < ROUNDS; round++) {
        (round < 0 ? new ArrayList<Long>() : onSmall).addAll(turn("Small", SMALL, clients));
        (round < 0 ? new ArrayList<Long>() : onLarge).addAll(turn("Large", large, clients));
      }
      double ratio = report(large, clients, onLarge) / report(SMALL, clients, onSmall);
      System.out.printf("large to small, with %d at once: %.2f%n", clients, ratio);
    }
  }

  /** Gives the median time in milliseconds. */
  private static double report(int rows, int clients, List<Long> nanos) {
    Collections.sort(nanos);
    double median = nanos.get(nanos.size() / 2) / 1e6;
    System.out.printf(
        "%,9d rows, %d at once: median %.2f ms, p99 %.2f ms, %,d queries a second%n",
        rows,
        clients,
        median,
        nanos.get(nanos.size() * 99 / 100) / 1e6,
        nanos.size() / (ROUNDS * TURN.toSeconds()));
    return median;
  }

  private List<Long> turn(String window, int rows, int clients)
      throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    try {
      List<Long> nanos = new ArrayList<>();
      Callable<List<Long>> asking = () -> ask(window, rows);
      for (Future<List<Long>> each : threads.invokeAll(Collections.nCopies(clients, asking))) {
        nanos.addAll(each.get());
      }
      return nanos;
    } finally {
      threads.shutdown();
    }
  }

  private List<Long> ask(String window, int rows) {
    SplittableRandom random = new SplittableRandom();
    List<Long> nanos = new ArrayList<>();
    for (long end = System.nanoTime() + TURN.toNanos(); System.nanoTime() - end < 0; ) {
      int key = random.nextInt(rows);
      long start = System.nanoTime();
      Snapshot answer =
          client.query(PROJECT, "SELECT name FROM " + window + " WHERE k = ?", List.of(key));
      nanos.add(System.nanoTime() - start);
      if (answer.rows().size() != 1 || !answer.rows().get(0).get(0).asText().equals("row " + key)) {
        throw new IllegalStateException("the key " + key + " gave " + answer.rows());
      }
    }
    return nanos;
  }
}
