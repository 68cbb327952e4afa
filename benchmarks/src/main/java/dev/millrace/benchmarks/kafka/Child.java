package dev.millrace.benchmarks.kafka;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that the benchmark started, and that does not outlive it. */
public final class Child implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Process process;
  private final Path log;

  /** Starts it with its standard error in a file. */
  public Child(ProcessBuilder command, Path log) throws IOException {
    this.log = log;
    process = command.redirectError(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  public static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public Process process() {
    return process;
  }

  public void awaitListening(int port) throws InterruptedException {
    long start = System.nanoTime();
    while (!accepts(port)) {
      requireAlive();
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw failure("does not listen on port " + port);
      }
      Thread.sleep(50);
    }
  }

  public void requireAlive() {
    if (!process.isAlive()) {
      throw failure("exited with status " + process.exitValue());
    }
  }

  public IllegalStateException failure(String what) {
    try {
      return new IllegalStateException(
          "the process of " + log.getFileName() + " " + what + ":\n" + Files.readString(log));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** User and system time of all its threads so far. */
  public Duration cpuTime() {
    return process.info().totalCpuDuration().orElseThrow(() -> failure("has no CPU time"));
  }

  /** Its {@code -X} options: the heap, the collector and the compilers. */
  public List<String> jvmOptions() {
    // Not arguments(), which is empty if the class path is long.
    String command = process.info().commandLine().orElseThrow(() -> failure("has no command line"));
    return Arrays.stream(command.split(" ", -1))
        .filter(argument -> argument.startsWith("-X"))
        .toList();
  }

  /** Nothing that it holds is wanted afterwards, so it gets little time to stop. */
  @Override
  public void close() {
    process.destroy();
    try {
      if (!process.waitFor(2, TimeUnit.SECONDS)) {
        process.destroyForcibly().waitFor();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean accepts(int port) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }
}
