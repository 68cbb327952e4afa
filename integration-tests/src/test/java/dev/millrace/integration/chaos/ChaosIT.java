package dev.millrace.integration.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.DeployRequest;
import dev.millrace.api.Deployed;
import dev.millrace.api.ProjectInfo;
import dev.millrace.server.cases.CommittedRecords;
import dev.millrace.server.folder.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * No row is lost, repeated or wrong, whatever happens to nodes and brokers. {@code
 * -Dchaos.faults=100 -Dchaos.seed=1} sets the number of faults and their order; every seven in a
 * row are one of each kind.
 */
class ChaosIT {
  private static final int FAULTS = Integer.getInteger("chaos.faults", 2);
  private static final long SEED = Long.getLong("chaos.seed", 1);

  /** Longer than the session and transaction timeouts. */
  private static final Duration FROZEN_FOR = Duration.ofSeconds(13);

  private enum Fault {
    KILL,
    FREEZE,
    LOSE_STATE,
    LEAVE_AND_JOIN,
    KILL_BROKER,
    REDEPLOY,
    KILL_IN_REDEPLOY
  }

  private final Random random = new Random(SEED);
  private Rig rig;
  private Traffic traffic;
  private int version;

  @Test
  void everyRowIsPublishedOnceAndRight(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws Exception {
    System.out.println("The logs are in " + folder);
    try (Rig started = new Rig(folder)) {
      rig = started;
      rig.mend();
      deploy(0);
      try (Traffic flowing = new Traffic(rig)) {
        traffic = flowing;
        Rig.await("the first events", () -> traffic.sent.get() > 10 * Workload.SYMBOLS);
        awaitResults(0);
        traffic.startAsking();
        for (Fault fault : faults()) {
          long began = System.nanoTime();
          int victim = random.nextInt(Rig.SIZE);
          Thread.sleep(random.nextInt(1_000));
          inflict(fault, victim);
          rig.mend();
          awaitResults(victim);
          System.out.printf(
              "%s on %d: whole again after %d s, at event %d%n",
              fault,
              victim,
              Duration.ofNanos(System.nanoTime() - began).toSeconds(),
              traffic.sent.get());
        }
        awaitClock(0, traffic.finish());
        System.out.printf(
            "seed %d: %d faults, %d events, %d rows right; %d whole snapshots, %d retryable errors%n",
            SEED,
            FAULTS,
            traffic.sent.get(),
            checkRows(),
            traffic.snapshots.get(),
            traffic.refusals.get());
        assertThat(traffic.snapshots.get()).isPositive();
      }
    }
  }

  /** The shortest run has the two that put most to the test. */
  private List<Fault> faults() {
    List<Fault> faults = new ArrayList<>(List.of(Fault.KILL_IN_REDEPLOY, Fault.KILL_BROKER));
    List<Fault> round = new ArrayList<>(List.of(Fault.values()));
    round.removeAll(faults);
    while (faults.size() < FAULTS) {
      Collections.shuffle(round, random);
      faults.addAll(round);
      round = new ArrayList<>(List.of(Fault.values()));
    }
    return faults.subList(0, FAULTS);
  }

  private void inflict(Fault fault, int victim) throws Exception {
    Jvm node = rig.nodes.get(victim);
    int other = (victim + 1) % Rig.SIZE;
    switch (fault) {
      case KILL, LOSE_STATE -> {
        node.kill();
        if (fault == Fault.LOSE_STATE) {
          Folders.delete(rig.stateOf(victim));
        }
        // It comes back either within its session, or after the others have taken over.
        if (random.nextBoolean()) {
          awaitResults(other);
        }
      }
      case FREEZE -> {
        node.signal("STOP");
        Thread.sleep(FROZEN_FOR.toMillis() + random.nextInt(5_000));
        node.signal("CONT");
      }
      case LEAVE_AND_JOIN -> {
        node.terminate();
        awaitResults(other);
      }
      case KILL_BROKER -> {
        rig.brokers.get(victim).kill();
        if (random.nextBoolean()) {
          awaitResults(other);
        }
      }
      case REDEPLOY -> {
        version++;
        deploy(victim);
      }
      case KILL_IN_REDEPLOY -> {
        version++;
        int through = random.nextBoolean() ? victim : other;
        FutureTask<Deployed> deploying =
            new FutureTask<>(() -> rig.clients.get(through).deploy(Workload.PROJECT, request()));
        new Thread(deploying).start();
        Rig.await(
            "the redeploy to begin",
            () ->
                deploying.isDone()
                    || rig.clients.get(other).status(Workload.PROJECT).state().equals("starting"));
        Thread.sleep(random.nextInt(1_500));
        node.kill();
        rig.mend();
        deploy(other);
      }
    }
  }

  private DeployRequest request() {
    return new DeployRequest(
        "chaos.ccl",
        Map.of("chaos.ccl", Workload.program(version)),
        Map.of(),
        new DeployRequest.Options(null, "earliest", false, false, true));
  }

  private void deploy(int node) throws InterruptedException {
    Rig.await(
        "version " + version + " to run",
        () ->
            rig.clients
                .get(node)
                .deploy(Workload.PROJECT, request())
                .status()
                .state()
                .equals("running"));
  }

  /** Waits until an event that has not been sent yet has had its effect in every task. */
  private void awaitResults(int node) throws InterruptedException {
    awaitClock(node, Instant.ofEpochMilli(traffic.sent.get() + 1L));
  }

  private void awaitClock(int node, Instant time) throws InterruptedException {
    Rig.await(
        "the clock to reach " + time,
        () -> {
          ProjectInfo status = rig.clients.get(node).status(Workload.PROJECT);
          return status.tasks() == status.plannedTasks()
              && status.clock() != null
              && !Instant.parse(status.clock()).isBefore(time);
        });
  }

  /**
   * Each version's own statements must begin with the event after the last of the version before.
   */
  private long checkRows() {
    long checked = 0;
    for (var stream : Workload.lasting(traffic.sent.get()).entrySet()) {
      checked += compare(stream.getKey(), read(stream.getKey()), stream.getValue());
    }
    int from = -1;
    for (int each = 1; each <= version; each++) {
      List<String> rows = read("Counts" + each, "Sums" + each);
      int[] ids =
          rows.stream()
              .mapToInt(row -> Integer.parseInt(row.substring(0, row.indexOf(' '))))
              .sorted()
              .toArray();
      assertThat(ids).as("the events of version %d", each).isNotEmpty();
      from = from < 0 ? ids[0] : from;
      int to = each == version ? traffic.sent.get() : ids[ids.length - 1] + 1;
      checked += compare("version " + each, rows, Workload.passing(from, to));
      from = to;
    }
    return checked;
  }

  private static int compare(String what, List<String> published, List<String> expected) {
    Map<String, Integer> surplus = new HashMap<>();
    expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
    published.forEach(row -> surplus.merge(row, 1, Integer::sum));
    surplus.values().removeIf(count -> count == 0);
    assertThat(surplus.entrySet().stream().limit(10))
        .as("some of the %d rows that %s lacks (-1) or should not have", surplus.size(), what)
        .isEmpty();
    return expected.size();
  }

  private List<String> read(String... streams) {
    ObjectMapper json = new ObjectMapper();
    List<String> rows = new ArrayList<>();
    for (String stream : streams) {
      CommittedRecords.read(
          rig.clientSettings(),
          Workload.PROJECT + "." + stream,
          record -> {
            try {
              rows.add(
                  record.timestamp()
                      + " "
                      + json.readTree(record.value())
                          .valueStream()
                          .map(JsonNode::asText)
                          .collect(Collectors.joining(" ")));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }
    return rows;
  }
}
