package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DeployRequest;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A pattern that ends in a negation fires by the wall clock, once, whatever becomes of its node.
 */
class AbsenceIT {
  private static final long SOON_MILLIS = 2_000;
  private static final long LATER_MILLIS = 12_000;
  private static final int KILLED_STATUS = 128 + 9;

  /** {@code Taken} is in the stage of the patterns, so its row commits with their deadlines. */
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM Events SCHEMA (id INTEGER, kind STRING);
      INSERT INTO Soon SELECT O.id FROM Events O, Events P
        MATCHING [%d MILLISECONDS: O, !P] ON O.id = P.id WHERE O.kind = 'rush' AND P.kind = 'paid';
      INSERT INTO Later SELECT O.id FROM Events O, Events P
        MATCHING [%d MILLISECONDS: O, !P] ON O.id = P.id WHERE O.kind = 'order' AND P.kind = 'paid';
      INSERT INTO Taken SELECT id, COUNT(*) AS n FROM Events GROUP BY id;
      """
          .formatted(SOON_MILLIS, LATER_MILLIS);

  private final TestKafka kafka = TestKafka.shared();
  private final String name = TestKafka.uniqueName("absence");

  @Test
  void anAlertFiresOnceWithNoFurtherInputAndAcrossAKill(@TempDir Path folder) throws Exception {
    try (NodeProcess node = NodeProcess.start(folder)) {
      node.client().deploy(name, DeployRequest.of(PROGRAM));
      send("1 rush", "2 rush", "2 paid");
      Eventually.await("the first alert", () -> !read("Soon").isEmpty());

      send("3 order", "4 order", "4 paid");
      Eventually.await("the orders to be committed", () -> read("Taken").size() == 6);
      assertThat(node.kill()).isEqualTo(KILLED_STATUS);
      assertThat(kafka.ends(name + ".Later").values())
          .as("what was written while the timer was pending")
          .containsOnly(0L);

      node.restart();
      Eventually.await("the second alert", () -> !read("Later").isEmpty());
      long afterAll = Collections.max(timesOf("Taken").values()) + LATER_MILLIS;
      Eventually.await("the clock to pass every deadline", () -> hasReached(afterAll, node));
    }
    Map<Integer, Long> taken = timesOf("Taken");
    assertThat(spelled("Soon")).containsExactly("1 at " + (taken.get(1) + SOON_MILLIS));
    assertThat(spelled("Later")).containsExactly("3 at " + (taken.get(3) + LATER_MILLIS));
    assertThat(read("ERRORS")).isEmpty();
  }

  private void send(String... events) {
    try (Sender sender = kafka.sender()) {
      for (String event : events) {
        String[] words = event.split(" ", -1);
        sender.send(
            name + ".Events",
            Integer.parseInt(words[0]) % TestProject.PARTITIONS,
            "{\"id\":%s,\"kind\":\"%s\"}".formatted(words[0], words[1]));
      }
    }
  }

  private boolean hasReached(long millis, NodeProcess node) {
    var status = node.client().status(name);
    return status.tasks() == status.plannedTasks()
        && status.clock() != null
        && Instant.parse(status.clock()).toEpochMilli() > millis;
  }

  /** The timestamp of each id's last row. */
  private Map<Integer, Long> timesOf(String stream) {
    Map<Integer, Long> times = new HashMap<>();
    read(stream).forEach(row -> times.merge(idOf(row), row.timestamp(), Math::max));
    return times;
  }

  private List<String> spelled(String stream) {
    return read(stream).stream().map(row -> idOf(row) + " at " + row.timestamp()).toList();
  }

  private List<ConsumerRecord<byte[], byte[]>> read(String stream) {
    List<ConsumerRecord<byte[], byte[]>> rows = new ArrayList<>();
    kafka.readCommitted(name + "." + stream, rows::add);
    return rows;
  }

  private static int idOf(ConsumerRecord<byte[], byte[]> row) {
    return TestKafka.json(row).get("id").asInt();
  }
}
