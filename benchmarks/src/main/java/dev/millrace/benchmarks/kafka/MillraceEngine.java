package dev.millrace.benchmarks.kafka;

import dev.millrace.api.MillraceClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** {@code millrace server} with its default settings. */
public final class MillraceEngine implements AutoCloseable {
  private final Child child;
  private final MillraceClient client;

  public MillraceEngine(Path launcher, Path folder, Broker broker)
      throws IOException, InterruptedException {
    this(launcher, folder, broker, List.of());
  }

  /** The JVM options come after the launcher's own and those of {@code MILLRACE_JAVA_OPTS}. */
  public MillraceEngine(Path launcher, Path folder, Broker broker, List<String> jvmOptions)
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
    command
        .environment()
        .merge("MILLRACE_JAVA_OPTS", String.join(" ", jvmOptions), (own, more) -> own + " " + more);
    child = new Child(command, folder.resolve("millrace.log"));
    child.awaitListening(port);
    client = new MillraceClient(URI.create("http://" + listen));
  }

  public MillraceClient client() {
    return client;
  }

  public Child process() {
    return child;
  }

  @Override
  public void close() {
    child.close();
  }
}
