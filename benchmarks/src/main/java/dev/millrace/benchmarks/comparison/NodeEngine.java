package dev.millrace.benchmarks.comparison;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.ProjectInfo;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Child;
import dev.millrace.benchmarks.kafka.MillraceEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** A Millrace node, on which each job is a project. */
record NodeEngine(MillraceEngine node) implements Engine {
  @Override
  public void start(Job job) {
    String from = Instant.ofEpochMilli(job.firstMilli()).toString();
    var options = new DeployRequest.Options(Broker.PARTITIONS, from, false, false);
    node.client()
        .deploy(job.name(), new DeployRequest(Query.MAIN, job.query().ccl(), Map.of(), options));
  }

  @Override
  public boolean hasFinished(Job job, Duration quiet) {
    ProjectInfo status = node.client().status(job.name());
    if (status.failure() != null) {
      throw process().failure("failed at " + job + " with " + status.failure());
    }
    return status.tasks() == status.plannedTasks()
        && status.clock() != null
        && Instant.parse(status.clock()).toEpochMilli() >= job.query().milliOf(job.to());
  }

  @Override
  public void stop(Job job) {
    node.client().drop(job.name());
  }

  @Override
  public Child process() {
    return node.process();
  }

  @Override
  public void close() {
    node.close();
  }
}
