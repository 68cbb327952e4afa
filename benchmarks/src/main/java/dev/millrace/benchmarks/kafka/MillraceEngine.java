package dev.millrace.benchmarks.kafka;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** {@code millrace server} with its default settings. Each job is a project. */
public final class MillraceEngine implements Engine {
  private final Child child;
  private final MillraceClient client;

  public MillraceEngine(Path launcher, Path folder, Broker broker)
      throws IOException, InterruptedException {
    int port = Child.freePort();
    String listen = "127.0.0.1:" + port;
    var command =
        new ProcessBuilder(
            launcher.toString(),
            "server",
            "--kafka=" + broker.address(),
            "--listen=" + listen,
            "--dir=" + folder.resolve("millrace"));
    child = new Child(command, folder.resolve("millrace.log"));
    child.awaitListening(port);
    client = new MillraceClient(URI.create("http://" + listen));
  }

  public MillraceClient client() {
    return client;
  }

  @Override
  public void start(Job job) {
    String from = Instant.ofEpochMilli(job.firstMilli()).toString();
    client.deploy(
        job.name(),
        new DeployRequest(
            "main.ccl",
            Map.of("main.ccl", job.workload().program(job.name())),
            Map.of(),
            new DeployRequest.Options(Broker.PARTITIONS, from, false, false)));
  }

  @Override
  public void stop(Job job) {
    client.drop(job.name());
  }

  @Override
  public Oracle oracle(Job job) {
    return Oracle.of(job, false);
  }

  @Override
  public Child process() {
    return child;
  }

  @Override
  public void close() {
    child.close();
  }
}
