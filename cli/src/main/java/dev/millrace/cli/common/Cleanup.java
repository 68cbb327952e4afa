package dev.millrace.cli.common;

import dev.millrace.server.folder.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Undoes what a command has set up, the latest first, when it ends or a signal stops the process.
 */
public final class Cleanup implements AutoCloseable {
  private final Deque<Runnable> steps = new ArrayDeque<>();
  private final Thread hook = new Thread(this::runSteps, "millrace-stop");

  public Cleanup() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Starts something. A signal meanwhile waits until it has started, and then stops it. */
  public synchronized <T> T start(Supplier<T> start, Consumer<T> stop) {
    T started = start.get();
    steps.push(() -> stop.accept(started));
    return started;
  }

  public Path temporaryFolder(String prefix) {
    return start(
        () -> {
          try {
            return Files.createTempDirectory(prefix);
          } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder: " + e.getMessage(), e);
          }
        },
        Folders::delete);
  }

  /** Waits until the process is stopped. */
  public void awaitSignal() throws InterruptedException {
    new CountDownLatch(1).await();
  }

  /** Whether a signal is stopping the process, so that what fails now is no news to the user. */
  public static boolean processIsStopping() {
    try {
      Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
      return false;
    } catch (IllegalStateException stopping) {
      return true;
    }
  }

  @Override
  public void close() {
    runSteps();
    Runtime.getRuntime().removeShutdownHook(hook);
  }

  private synchronized void runSteps() {
    while (!steps.isEmpty()) {
      steps.pop().run();
    }
  }
}
