package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.cli.Main;
import dev.millrace.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Runs programs for tests: those of the machine, and {@code millrace} in this process. */
final class Programs {
  record Result(int exitCode, String out, String err) {
    /** Its output, if it succeeded. */
    String succeeded() {
      assertThat(exitCode).as(out + err).isZero();
      return out;
    }
  }

  private Programs() {}

  /** Skips the test if a program is not on PATH, or in CI fails it. */
  static void need(String program) {
    boolean found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    if ("true".equals(System.getenv("CI"))) {
      assertThat(found).as(program + " is on PATH, as .ci/run puts it").isTrue();
    }
    assumeTrue(found, program + " is not installed");
  }

  static Result run(String... command) throws IOException, InterruptedException {
    return run(new ProcessBuilder(command));
  }

  static Result run(ProcessBuilder command) throws IOException, InterruptedException {
    Path errors = Files.createTempFile("millrace-test", ".err");
    try {
      Process process = command.redirectError(errors.toFile()).start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Result(process.waitFor(), out, Files.readString(errors));
    } finally {
      Files.delete(errors);
    }
  }

  static Result millrace(Map<String, String> environment, String stdin, String... arguments) {
    var in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int exitCode = Main.run(new Terminal(in, out, err, false, environment), arguments);
    return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
