package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.Answer;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.project.KafkaProject;
import dev.millrace.runtime.report.ProjectStatus;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A program with one input, on four partitions of the shared broker, run in this process. */
final class TestProject implements AutoCloseable {
  static final int PARTITIONS = 4;

  private final Plan plan;
  private final Deployment deployment;
  private final KafkaProject project;
  private final ProjectTopics topics = new ProjectTopics(TestKafka.shared().admin());

  /** Creates the project's topics, but does not start it. */
  TestProject(String text, Path folder) {
    this(text, folder, Map.of());
  }

  /** The same, with more settings for its Kafka clients. */
  TestProject(String text, Path folder, Map<String, Object> clientSettings) {
    String name = TestKafka.uniqueName("project");
    plan = plan(name, text);
    deployment = new Deployment(plan, "millrace-" + name, Instant.now());
    RuntimeSettings defaults = RuntimeSettings.of(TestKafka.shared().address(), folder, "node");
    Map<String, Object> kafka = new HashMap<>(defaults.kafka());
    kafka.putAll(clientSettings);
    RuntimeSettings settings =
        new RuntimeSettings(
            kafka,
            defaults.stateFolder(),
            defaults.nodeId(),
            defaults.threads(),
            defaults.commitInterval(),
            defaults.cache(),
            defaults.rocksDbBytes(),
            defaults.limits(),
            defaults.databases(),
            defaults.registry(),
            defaults.neighbours());
    project = new KafkaProject(deployment, settings, new SimpleMeterRegistry());
    topics.create(plan);
  }

  static Plan plan(String name, String text) {
    return Stager.plan(
        Compiler.compile(ProjectText.of(name, text), Target.CLUSTER).program(),
        Layout.of(PARTITIONS));
  }

  String inputTopic() {
    return deployment.topicOf(0);
  }

  String outputTopic(String stream) {
    return plan.program().operators(Operator.Sink.class).stream()
        .filter(sink -> sink.source().channel().equals(stream))
        .findFirst()
        .orElseThrow()
        .topic();
  }

  String errorTopic() {
    return plan.program().errorTopic();
  }

  /** Returns when all that its input holds has had its effect. */
  void start() throws InterruptedException {
    project.start();
    settle();
  }

  void settle() throws InterruptedException {
    boolean settled = project.awaitSettled(Eventually.PATIENCE);
    assertThat(settled).as("settled, with the status %s", status()).isTrue();
  }

  ProjectStatus status() {
    return project.status();
  }

  Answer query(String sql) {
    return project.query(Compiler.snapshot(plan.program(), sql, List.of()));
  }

  @Override
  public void close() {
    project.close();
    topics.deleteInternal(deployment.applicationId());
  }
}
