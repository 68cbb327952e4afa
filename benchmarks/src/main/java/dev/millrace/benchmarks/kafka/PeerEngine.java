package dev.millrace.benchmarks.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link Peer} process, with the JVM options of the Millrace node. */
final class PeerEngine implements Engine {
  private final EngineName name;
  private final Child child;
  private final Writer commands;
  private final BufferedReader answers;

  PeerEngine(EngineName name, List<String> jvmOptions, Path folder, Broker broker)
      throws IOException {
    this.name = name;
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Peer.class.getName()));
    command.addAll(List.of(name.name(), broker.address(), folder.resolve("peer").toString()));
    child = new Child(new ProcessBuilder(command), folder.resolve(name + ".log"));
    commands = child.process().outputWriter(UTF_8);
    answers = child.process().inputReader(UTF_8);
  }

  @Override
  public void start(Job job) throws IOException {
    tell(job.name() + " " + job.workload().name() + " " + job.from() + " " + job.to());
  }

  @Override
  public void stop(Job job) throws IOException {
    tell("stop");
  }

  @Override
  public Oracle oracle(Job job) {
    return name == EngineName.DRAIN ? Oracle.ofDrain(job) : Oracle.of(job, true);
  }

  @Override
  public Child process() {
    return child;
  }

  @Override
  public void close() {
    child.close();
  }

  private void tell(String line) throws IOException {
    commands.write(line + "\n");
    commands.flush();
    if (!Peer.DONE.equals(answers.readLine())) {
      throw child.failure("did not do '" + line + "'");
    }
  }
}
