package dev.millrace.benchmarks.scale;

import static dev.millrace.runtime.KafkaCalls.await;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.ProjectInfo;
import dev.millrace.benchmarks.engine.Digest;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Json;
import dev.millrace.benchmarks.kafka.Loader;
import dev.millrace.server.cases.CommittedRecords;
import java.util.List;
import java.util.stream.Stream;

/** A running project. Closing it drops it, and deletes its topics. */
final class Project implements AutoCloseable {
  /** A row of any output stream. */
  public record Result(String name, long n, double total) {}

  private final Node node;
  private final String name;
  private final ProjectInfo deployed;

  /** Deploys a program that has {@code %s} for the topic of its input. */
  Project(Node node, int partitions, String program) throws InterruptedException {
    this.node = node;
    name = node.newName();
    node.createTopic(input(), partitions);
    node.client().deploy(name, DeployRequest.of(program.replace("%s", input())));
    Loader.await(
        "the project to run",
        () -> {
          ProjectInfo status = status();
          return status.state().equals("running") && status.tasks() == status.plannedTasks();
        });
    deployed = status();
  }

  String input() {
    return name + "-input";
  }

  List<String> outputs() {
    return deployed.outputs().stream()
        .map(ProjectInfo.Output::topic)
        .filter(topic -> !topic.equals(deployed.errorTopic()))
        .toList();
  }

  /** Fails if the project has failed, or has rejected a row. */
  ProjectInfo status() {
    node.process().requireAlive();
    ProjectInfo status = node.client().status(name);
    if (status.failure() != null || status.restarts() > 0) {
      throw node.process().failure("had to restart its project: " + status.failure());
    }
    if (status.rejected().values().stream().anyMatch(count -> count > 0)) {
      throw new IllegalStateException("rows were rejected: " + status.rejected());
    }
    return status;
  }

  /** Fails unless the committed rows of all its output streams are the expected ones. */
  void verify(Digest expected) {
    Json<Result> json = new Json<>(Result.class);
    Digest published = new Digest();
    for (String topic : outputs()) {
      CommittedRecords.read(
          Broker.clientSettings(node.broker().address()),
          topic,
          record -> {
            Result result = json.read(record.value());
            published.add(result.name(), result.n(), result.total());
          });
    }
    published.requireSame(expected);
  }

  @Override
  public void close() {
    node.client().drop(name);
    List<String> topics =
        Stream.concat(outputs().stream(), Stream.of(input(), deployed.errorTopic())).toList();
    await(node.broker().admin().deleteTopics(topics).all());
  }
}
