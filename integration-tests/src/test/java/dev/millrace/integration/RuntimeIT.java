package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.plan.Plan;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.project.KafkaProject;
import dev.millrace.runtime.report.ProjectStatus.State;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigOp.OpType;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project whose tasks are spread over two nodes, and one whose topics are changed under it. */
class RuntimeIT {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (at TIMESTAMP, k INTEGER, note STRING)
        PROPERTIES TIMESTAMP COLUMN = at, OUT OF ORDER DELAY = 0 SECONDS, MAXIMUM DELAY = 200 MILLISECONDS;
      INSERT INTO Running SELECT k, COUNT(*) AS n FROM S GROUP BY k;
      INSERT INTO Notes SELECT note FROM S WHERE note IS NOT NULL;
      """;

  private final TestKafka kafka = TestKafka.shared();
  private final ProjectTopics topics = new ProjectTopics(kafka.admin());
  private final String name = TestKafka.uniqueName("project");
  private final Plan plan = TestProject.plan(name, PROGRAM);
  private final Deployment deployment = new Deployment(plan, "millrace-" + name, Instant.now());
  private final String input = deployment.topicOf(0);
  @TempDir Path folder;

  @BeforeEach
  void createTopics() {
    topics.create(plan);
  }

  @AfterEach
  void deleteTopics() {
    topics.deleteInternal(deployment.applicationId());
  }

  @Test
  void idlePartitionsOnAnotherNodeHearOfRowsAndItsTasksMoveWhenItLeaves() throws Exception {
    try (KafkaProject first = start("first")) {
      try (KafkaProject second = start("second")) {
        Eventually.await(
            "both nodes to have tasks", () -> runsTasks(first, 4) && runsTasks(second, 4));
        send(0, 100);
        Eventually.await("the first results", () -> results().size() >= 100);
        assertThat(kafka.ends(deployment.hintTopic()).get(0)).isPositive();
      }
      send(100, 200);
      Eventually.await("the rest", () -> results().size() >= 200);
      assertThat(first.status().rejected().values()).containsOnly(0L);
    }
    assertThat(results())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 200).mapToObj(i -> i % 10 + ":" + (i / 10 + 1)).toList());
  }

  @Test
  void inputLostToRetentionStopsTheProject() throws Exception {
    send(0, 10);
    runUntilSettled();
    send(10, 20);
    var upTo = Map.of(new TopicPartition(input, 0), RecordsToDelete.beforeOffset(15));
    KafkaCalls.await(kafka.admin().deleteRecords(upTo).all());

    assertThat(failure()).contains("records were deleted before the project read them", input);
    assertThat(results()).hasSize(10);
  }

  @Test
  void anInputThatGainsPartitionsStopsTheProject() throws Exception {
    runUntilSettled();
    KafkaCalls.await(
        kafka.admin().createPartitions(Map.of(input, NewPartitions.increaseTo(5))).all());

    assertThatThrownBy(() -> start("node"))
        .hasMessageContaining(input + " now has 5 partitions, and the project was planned for 4");
  }

  /** Records after a transaction's first are sent with no callback, which relies on this. */
  @Test
  void aRowThatTheBrokerRefusesFailsItsWholeTransaction() throws Exception {
    try (KafkaProject project = start("node")) {
      assertThat(project.awaitSettled(Eventually.PATIENCE)).isTrue();
      var output = new ConfigResource(ConfigResource.Type.TOPIC, name + ".Notes");
      var limit = new AlterConfigOp(new ConfigEntry("max.message.bytes", "2000"), OpType.SET);
      KafkaCalls.await(kafka.admin().incrementalAlterConfigs(Map.of(output, List.of(limit))).all());
      Eventually.await(
          "the lower limit",
          () ->
              KafkaCalls.await(kafka.admin().describeConfigs(List.of(output)).values().get(output))
                  .get("max.message.bytes")
                  .value()
                  .equals("2000"));
      // One batch, so that one transaction has both rows.
      var together = Map.<String, Object>of("linger.ms", 60_000, "batch.size", 500_000);
      try (Sender sender = new Sender(kafka.producer(together))) {
        sender.send(input, 0, "{\"at\":1,\"note\":\"short\"}");
        sender.send(input, 0, "{\"at\":2,\"note\":\"" + "x".repeat(200_000) + "\"}");
      }
      Eventually.await("the project to fail", () -> project.status().failure() != null);
    }
    assertThat(kafka.committed(name + ".Notes")).isEmpty();
  }

  private KafkaProject start(String node) {
    RuntimeSettings settings =
        RuntimeSettings.of(kafka.address(), folder.resolve(node), node).withThreads(1);
    KafkaProject project = new KafkaProject(deployment, settings, new SimpleMeterRegistry());
    project.start();
    return project;
  }

  private void runUntilSettled() throws InterruptedException {
    try (KafkaProject project = start("node")) {
      assertThat(project.awaitSettled(Eventually.PATIENCE)).isTrue();
    }
  }

  private String failure() throws InterruptedException {
    try (KafkaProject project = start("node")) {
      Eventually.await("the project to fail", () -> project.status().failure() != null);
      return project.status().failure();
    }
  }

  private static boolean runsTasks(KafkaProject project, int tasks) {
    return project.status().state() == State.RUNNING && project.status().tasks() == tasks;
  }

  /** Row i has the key i % 10, and all go to one partition. */
  private void send(int from, int to) {
    try (Sender sender = kafka.sender()) {
      for (int i = from; i < to; i++) {
        sender.send(input, 0, "{\"at\":%d,\"k\":%d}".formatted(i, i % 10));
      }
    }
  }

  private List<String> results() {
    return kafka.committed(name + ".Running").stream()
        .map(row -> row.get("k") + ":" + row.get("n"))
        .toList();
  }
}
