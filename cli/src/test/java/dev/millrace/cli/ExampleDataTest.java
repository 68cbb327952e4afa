package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command at the top of an example runs, and its data gives each of its streams a row. */
class ExampleDataTest {
  private static final Pattern COMMAND = Pattern.compile("(?m)^-- +millrace (run .*)$");

  @ParameterizedTest
  @CsvSource({
    "card-fraud, Probed Travelled",
    "heartbeats, Silent Back",
    "ssh-brute-force, Suspect Guessed",
    "click-funnel, Converted Abandoned Browsed"
  })
  void theCommandInItsCommentShowsEveryStream(String example, String streams) throws IOException {
    Matcher command = COMMAND.matcher(Files.readString(Path.of("../examples", example + ".ccl")));
    assertThat(command.find()).isTrue();
    Invocation run =
        Invocation.of(command.group(1).replace("examples/", "../examples/").split(" ", -1));
    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out()).contains(streams.split(" ", -1)).doesNotContain("ERRORS");
  }
}
