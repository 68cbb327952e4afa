package dev.millrace.integration;

import dev.millrace.api.MillraceClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** {@code millrace server} in a JVM of its own, by default as the only node of a new cluster. */
final class NodeProcess implements AutoCloseable {
  private static final int MOST_STARTS = 3;
  private static final int UNREACHABLE_STATUS = 3;

  private final Path folder;
  private final int port;
  private final String cluster;
  private final Path config;
  private Process process;

  private NodeProcess(Path folder, int port, String cluster, Path config) {
    this.cluster = cluster;
    this.config = config;
    this.folder = folder;
    this.port = port;
  }

  /** Starts a node on the shared broker, and returns when it is ready. */
  static NodeProcess start(Path folder) throws IOException, InterruptedException {
    return start(
        folder, TestKafka.uniqueName("cluster"), Files.writeString(folder.resolve("config"), ""));
  }

  /** The same as a member of a cluster, with a configuration. */
  static NodeProcess start(Path folder, String cluster, Path config)
      throws IOException, InterruptedException {
    NodeProcess node;
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      node = new NodeProcess(folder, socket.getLocalPort(), cluster, config);
    }
    node.restart();
    return node;
  }

  /** The command line of {@code millrace} with these arguments, on the tests' class path. */
  static ProcessBuilder millrace(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), "dev.millrace.cli.Main"));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  /** Starts it again after {@link #kill} or {@link #close}, with the same address and folder. */
  void restart() throws IOException, InterruptedException {
    // On a busy machine a new JVM can miss its first deadline for Kafka, and a supervisor would
    // retry.
    for (int attempt = 1; ; attempt++) {
      try {
        launch();
        return;
      } catch (AssertionError e) {
        if (attempt == MOST_STARTS || process.exitValue() != UNREACHABLE_STATUS) {
          throw e;
        }
      }
    }
  }

  private void launch() throws IOException, InterruptedException {
    process =
        millrace(
                "server",
                "--kafka=" + TestKafka.shared().address(),
                "--listen=127.0.0.1:" + port,
                "--dir=" + stateFolder(),
                "--config=" + config,
                "--cluster=" + cluster)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile()))
            .start();
    try {
      Eventually.await("the node to be ready", this::isReady);
    } catch (AssertionError e) {
      kill();
      throw new AssertionError(e.getMessage() + "\n" + log(), e);
    }
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + port);
  }

  MillraceClient client() {
    return new MillraceClient(url());
  }

  /** Its {@code --dir}. */
  Path stateFolder() {
    return folder.resolve("node");
  }

  /** What it has printed, in all its lives. */
  String log() {
    try {
      return Files.readString(logFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends SIGKILL, and gives the exit status. */
  int kill() throws InterruptedException {
    return process.destroyForcibly().waitFor();
  }

  @Override
  public void close() throws InterruptedException {
    process.destroy();
    if (!process.waitFor(1, TimeUnit.MINUTES)) {
      kill();
      throw new AssertionError("the node did not stop when asked\n" + log());
    }
  }

  private Path logFile() {
    return folder.resolve("node.out");
  }

  private boolean isReady() {
    if (!process.isAlive()) {
      throw new AssertionError("the node exited with status " + process.exitValue());
    }
    try {
      var connection = (HttpURLConnection) url().resolve("/health/ready").toURL().openConnection();
      connection.setReadTimeout(10_000);
      return connection.getResponseCode() == HttpURLConnection.HTTP_OK;
    } catch (IOException notListeningYet) {
      return false;
    }
  }
}
