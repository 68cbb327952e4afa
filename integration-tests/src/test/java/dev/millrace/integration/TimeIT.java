package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How time moves on four partitions of a real broker. */
class TimeIT {
  private static final String INPUT =
      """
      CREATE INPUT STREAM S SCHEMA (ts TIMESTAMP, k INTEGER)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS%s;
      """;
  private static final String SLICES =
      "INSERT INTO Out SELECT k, COUNT(*) AS n FROM S WINDOW TUMBLING (10 SECONDS) GROUP BY k;";

  private final TestKafka kafka = TestKafka.shared();

  @TempDir Path folder;

  @Test
  void rowsSentToOnePartitionCloseTheirSlices() throws InterruptedException {
    try (TestProject project = new TestProject(INPUT.formatted("") + SLICES, folder)) {
      project.start();
      try (Sender sender = kafka.sender()) {
        for (int second : new int[] {1, 2, 11, 25}) {
          sender.send(project.inputTopic(), 2, row(second * 1_000L, 7));
        }
      }
      project.settle();

      assertThat(published(project))
          .containsExactly("9999 {\"k\":7,\"n\":2}", "19999 {\"k\":7,\"n\":1}");
    }
  }

  @Test
  void anArrivalTimeWindowExpiresWithNoFurtherInput() throws InterruptedException {
    String program =
        """
        CREATE INPUT STREAM S SCHEMA (k INTEGER);
        INSERT INTO Out SELECT k, COUNT(*) AS n FROM S KEEP 2 SECONDS GROUP BY k;
        """;
    try (TestProject project = new TestProject(program, folder);
        var output = kafka.consumer(project.outputTopic("Out"), "read_committed")) {
      project.start();
      try (Sender sender = kafka.sender()) {
        sender.send(project.inputTopic(), 1, "{\"k\":7}");
      }
      List<ConsumerRecord<byte[], byte[]>> rows = new ArrayList<>();
      Eventually.await(
          "the row to expire",
          () -> {
            output.poll(Duration.ofMillis(20)).forEach(rows::add);
            return rows.size() >= 2;
          });

      assertThat(rows)
          .extracting(row -> TestKafka.json(row).get("n").asInt())
          .containsExactly(1, 0);
      assertThat(rows.get(1).timestamp() - rows.get(0).timestamp()).isEqualTo(2_000);
    }
  }

  /** Partition 0 holds tomorrow, and is read to its end long before the others. */
  @Test
  void aBacklogWithOnePartitionFarAheadMakesNoRowLate() throws InterruptedException {
    String impatient = INPUT.formatted(", MAXIMUM DELAY = 1 MILLISECOND");
    long tomorrow = Duration.ofDays(1).toMillis();
    try (TestProject project = new TestProject(impatient + SLICES, folder)) {
      try (Sender sender = kafka.sender()) {
        for (int i = 0; i < 10_000; i++) {
          sender.send(project.inputTopic(), 0, row(tomorrow + i, 7));
        }
        sender.send(project.inputTopic(), 0, row(tomorrow + 10_000, 7));
        for (int i = 0; i < 600_000; i++) {
          sender.send(project.inputTopic(), 1 + i % 3, row(i, 7));
        }
      }
      project.start();

      List<String> expected = new ArrayList<>();
      IntStream.rangeClosed(1, 60)
          .forEach(slice -> expected.add((slice * 10_000 - 1) + " {\"k\":7,\"n\":10000}"));
      expected.add((tomorrow + 9_999) + " {\"k\":7,\"n\":10000}");
      assertThat(project.status().rejected()).containsEntry("late", 0L);
      assertThat(published(project)).isEqualTo(expected);
    }
  }

  @Test
  void oneMarkClosesTwoMillionGroupsWithoutLosingATransaction() throws InterruptedException {
    int groups = 2_000_000;
    try (TestProject project = new TestProject(INPUT.formatted("") + SLICES, folder)) {
      String output = project.outputTopic("Out");
      try (Sender sender = kafka.sender()) {
        for (int k = 0; k < groups; k++) {
          sender.send(project.inputTopic(), k % TestProject.PARTITIONS, row(k / 1_000, k));
        }
      }
      project.start();
      assertThat(kafka.ends(output).values()).containsOnly(0L);

      kafka.heartbeat(project.inputTopic(), Instant.ofEpochSecond(10));
      project.settle();

      BitSet closed = new BitSet();
      kafka.readCommitted(output, row -> closed.set(groupOfOneRow(row)));
      assertThat(closed.nextClearBit(0)).isEqualTo(groups);
      assertThat(countWritten(output)).as("rows written, aborted ones included").isEqualTo(groups);
      assertThat(project.status().taskStarts()).isEqualTo(project.status().plannedTasks());
    }
  }

  private static int groupOfOneRow(ConsumerRecord<byte[], byte[]> record) {
    var row = TestKafka.json(record);
    assertThat(row.get("n").asInt()).isOne();
    return row.get("k").asInt();
  }

  private long countWritten(String topic) {
    long count = 0;
    try (var consumer = kafka.consumer(topic, "read_uncommitted")) {
      var ends = consumer.endOffsets(consumer.assignment());
      while (ends.keySet().stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
        count += consumer.poll(Duration.ofMillis(20)).count();
      }
    }
    return count;
  }

  private List<String> published(TestProject project) {
    List<String> rows = new ArrayList<>();
    kafka.readCommitted(
        project.outputTopic("Out"), row -> rows.add(row.timestamp() + " " + TestKafka.json(row)));
    return rows;
  }

  private static String row(long millis, int k) {
    return "{\"ts\":" + millis + ",\"k\":" + k + "}";
  }
}
