package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.Main;
import dev.millrace.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What came of {@code millrace run} in this process. */
record Ran(int exitCode, String out, String err) {
  static Ran of(String program, String stdin, String... options) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    String[] arguments =
        Stream.concat(Stream.of("run", "-e", program), Stream.of(options)).toArray(String[]::new);
    int exitCode = Main.run(new Terminal(in, out, err, false, Map.of()), arguments);
    return new Ran(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The printed rows of a run that succeeded, without their streams and times. */
  List<String> rows() {
    assertThat(exitCode).as(err).isZero();
    return out.lines()
        .map(line -> line.substring(line.indexOf("\"row\":") + 6, line.length() - 1))
        .toList();
  }

  /** The message of a run that failed. */
  String failure() {
    assertThat(exitCode).as(err).isEqualTo(1);
    assertThat(err).doesNotContain("Millrace itself failed");
    return err;
  }
}
