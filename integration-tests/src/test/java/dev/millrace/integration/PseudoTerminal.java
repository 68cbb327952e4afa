package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * A program on a pseudo-terminal that util-linux's {@code script} makes, typed at like a person.
 */
final class PseudoTerminal implements AutoCloseable {
  static final String CTRL_C = "\u0003";
  static final String CTRL_D = "\u0004";
  static final String UP = "\u001bOA";

  private final Process process;
  private final Path transcript;
  private int seen;

  PseudoTerminal(Path folder, List<String> command, Map<String, String> environment)
      throws IOException {
    assumeTrue(System.getProperty("os.name").equals("Linux"), "script takes other options here");
    Programs.need("script");
    transcript = Files.createTempFile(folder, "screen", ".txt");
    String line =
        command.stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" "));
    Path start =
        Files.writeString(
            Files.createTempFile(folder, "start", ".sh"), "stty cols 160 rows 50; exec " + line);
    // A program that is started in the background would inherit that SIGINT is ignored.
    ProcessBuilder script =
        new ProcessBuilder(
            "env",
            "--default-signal=INT",
            "script",
            "-qfec",
            "exec sh '" + start + "'",
            "/dev/null");
    script.environment().putAll(Map.of("TERM", "xterm", "SHELL", "/bin/sh", "LC_ALL", "C.UTF-8"));
    script.environment().remove("NO_COLOR");
    script.environment().putAll(environment);
    process = script.redirectErrorStream(true).redirectOutput(transcript.toFile()).start();
  }

  PseudoTerminal type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  /** Waits for each text in turn, after all that was waited for before. */
  PseudoTerminal expect(String... texts) throws InterruptedException {
    for (String text : texts) {
      try {
        Eventually.await(
            "'" + text + "'", () -> !process.isAlive() || plain().indexOf(text, seen) >= 0);
      } catch (AssertionError timeout) {
        throw new AssertionError(timeout.getMessage() + " in:\n" + plain(), timeout);
      }
      int at = plain().indexOf(text, seen);
      if (at < 0) {
        throw new AssertionError("it ended without '" + text + "':\n" + plain());
      }
      seen = at + text.length();
    }
    return this;
  }

  /** All that was written, escape sequences included. */
  String raw() {
    try {
      return new String(Files.readAllBytes(transcript), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String plain() {
    return raw().replaceAll("\u001b(\\[[0-9;?]*[A-Za-z]|\\(B|[=>])|\r", "");
  }

  int awaitExit() throws InterruptedException {
    if (!process.waitFor(1, TimeUnit.MINUTES)) {
      throw new AssertionError("it did not exit:\n" + plain());
    }
    return process.exitValue();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
