package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.KafkaCalls;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A snapshot shows only what has been committed. */
class CommittedSnapshotsIT {
  /** One stage, so that the echo and the window's row are in the same transaction. */
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (ts TIMESTAMP, k INTEGER)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS, MAXIMUM DELAY = 0 SECONDS,
                   PARTITIONED BY = "k";
      CREATE PUBLIC WINDOW Seen SCHEMA (k INTEGER) KEEP LAST PER k;
      INSERT INTO Seen SELECT k FROM S;
      INSERT INTO Echo SELECT k FROM Seen;
      """;

  private final TestKafka kafka = TestKafka.shared();

  @TempDir Path folder;

  /**
   * Holds open the transaction that publishes a row. Its commit waits for every acknowledgement,
   * and by then the task has written its state to its store.
   */
  public static final class HeldCommit implements ProducerInterceptor<byte[], byte[]> {
    static final CountDownLatch HELD = new CountDownLatch(1);
    static final CountDownLatch RELEASED = new CountDownLatch(1);

    private volatile boolean hasPublished;

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
      if (record.topic().endsWith(".Echo")) {
        hasPublished = true;
      }
      return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata metadata, Exception exception) {
      if (hasPublished && metadata != null && metadata.topic().endsWith("-changelog")) {
        HELD.countDown();
        try {
          RELEASED.await();
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
        }
      }
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  @Test
  void stateThatIsWrittenButNotCommittedIsNotSeen() throws InterruptedException {
    assertThat(TestProject.plan("echo", PROGRAM).stages()).hasSize(1);
    Map<String, Object> held = Map.of("producer.interceptor.classes", HeldCommit.class.getName());
    try (TestProject project = new TestProject(PROGRAM, folder, held)) {
      project.start();
      try (Sender sender = kafka.sender()) {
        sender.send(project.inputTopic(), 0, "{\"ts\":1,\"k\":1}");
        assertThat(HeldCommit.HELD.await(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS))
            .isTrue();
        for (int look = 0; look < 20; look++) {
          assertThat(rowsSeen(project)).isZero();
          Thread.sleep(25);
        }
      } finally {
        HeldCommit.RELEASED.countDown();
      }
      project.settle();

      assertThat(rowsSeen(project)).isOne();
    }
  }

  @Test
  void inputThatIsUncommittedOrAbortedIsNotSeen() throws InterruptedException {
    try (TestProject project = new TestProject(PROGRAM, folder);
        var producer = kafka.producer(Map.of("transactional.id", TestKafka.uniqueName("t")))) {
      project.start();
      producer.initTransactions();
      producer.beginTransaction();
      KafkaCalls.await(
          producer.send(TestKafka.record(project.inputTopic(), 0, "{\"ts\":1,\"k\":1}")));
      assertThat(rowsSeen(project)).isZero();
      producer.abortTransaction();
      producer.beginTransaction();
      KafkaCalls.await(
          producer.send(TestKafka.record(project.inputTopic(), 0, "{\"ts\":2,\"k\":2}")));
      producer.commitTransaction();
      project.settle();

      assertThat(project.query("SELECT k FROM Seen").rows())
          .extracting(row -> row.getLong(0))
          .containsExactly(2L);
    }
  }

  private static long rowsSeen(TestProject project) {
    return project.query("SELECT COUNT(*) FROM Seen").rows().get(0).getLong(0);
  }
}
