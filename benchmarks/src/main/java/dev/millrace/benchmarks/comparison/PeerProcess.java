package dev.millrace.benchmarks.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.kafka.Child;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** A peer's JVM. It prints {@link #DONE} once it has started, and after each line that it obeys. */
public final class PeerProcess {
  public static final String DONE = "done";

  private final Child child;
  private final Writer commands;
  private final BufferedReader answers;

  public PeerProcess(List<String> command, Path log) throws IOException {
    child = new Child(new ProcessBuilder(command), log);
    commands = child.process().outputWriter(UTF_8);
    answers = child.process().inputReader(UTF_8);
    awaitAnswer("did not start");
  }

  public void tell(String line) throws IOException {
    commands.write(line + "\n");
    commands.flush();
    awaitAnswer("did not do '" + line + "'");
  }

  public Child child() {
    return child;
  }

  private void awaitAnswer(String otherwise) throws IOException {
    String answer = answers.readLine();
    if (!DONE.equals(answer)) {
      throw child.failure(otherwise + (answer == null ? "" : ", and said " + answer));
    }
  }
}
