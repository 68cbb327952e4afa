package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CommandLineTest {
  private static final String EXAMPLE = "../examples/trades.ccl";
  private static final String TRADES = "Trades=../examples/trades.jsonl";

  @TempDir Path folder;

  /** Those that {@code millrace --help} lists. */
  static List<String> commands() {
    String help = Invocation.of("--help").out();
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z]+)  +[A-Z]")
            .matcher(help)
            .results()
            .map(line -> line.group(1))
            .toList();
    assertThat(commands).contains("demo", "stop", "completion");
    return commands;
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithExamplesAndTheManualHasItsOptions(String command) throws IOException {
    Invocation help = Invocation.of(command, "--help");
    assertThat(help.exitCode()).isZero();
    assertThat(help.out()).contains("Examples:", "millrace " + command);
    List<String> options =
        Pattern.compile("--[a-z-]+").matcher(help.out()).results().map(MatchResult::group).toList();
    assertThat(Files.readString(Path.of("../docs/cli.md"))).contains(options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2 | deplyo | did you mean deploy",
        "2 | list --formt json | did you mean --format",
        "2 | list --server ftp://x | must be a URL",
        "2 | check | name a program's file",
        "2 | check EXAMPLE --param jump | NAME=VALUE",
        "2 | run EXAMPLE | --input Trades=FILE",
        "2 | run EXAMPLE --input TRADES --until 60 | 2025-01-31T09:30:00Z",
        "2 | run EXAMPLE --input TRADES --format csv | choose one of Bars, Jumps",
        "2 | run EXAMPLE --input Trades=- --input Trades=- | only once",
        "2 | explain EXAMPLE --partitions 0 | from 1 to",
        "2 | consume trades | PROJECT.Stream",
        "2 | consume a.B --idle-exit soon | 5s",
        "2 | server --listen 8470 | HOST:PORT",
        "2 | test ../examples --kafka --restart | --restart",
        "1 | check missing.ccl | missing.ccl: no such file",
        "1 | check EXAMPLE --param jmp=1 | jmp",
        "1 | run EXAMPLE --input Trades=missing.json | missing.json: no such file",
        "1 | run EXAMPLE --input Trades=. | folder",
        "1 | run EXAMPLE --input Trade=x | it has Trades",
        "1 | run EXAMPLE --input TRADES --output Bar | it has Bars, Jumps",
        "1 | run EXAMPLE --input TRADES --query SELECT | error",
        "1 | deploy EXAMPLE --name a.b | cannot name a project",
        "1 | server --config missing.properties | missing.properties"
      })
  void aMistakeGetsItsExitCodeAndAHintOnStderr(int exitCode, String line, String hint) {
    Invocation run =
        Invocation.of(line.replace("EXAMPLE", EXAMPLE).replace("TRADES", TRADES).split(" ", -1));
    assertThat(run.err()).contains(hint).doesNotContain("Exception", "\tat ");
    assertThat(run.out()).isEmpty();
    assertThat(run.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void verboseAddsTheStackTrace() {
    assertThat(Invocation.of("check", "missing.ccl", "--verbose").err())
        .contains("\tat dev.millrace");
  }

  @Test
  void aNodeThatIsNotThereIsOneLineAndExitCode3() throws IOException {
    int port;
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = socket.getLocalPort();
    }
    Invocation list = Invocation.of("list", "--server", "127.0.0.1:" + port);
    assertThat(list.exitCode()).isEqualTo(3);
    assertThat(list.err()).hasLineCount(1).contains("127.0.0.1:" + port, "millrace server");
  }

  @Test
  void aDiagnosticPointsIntoTheFile() throws IOException {
    Path file = folder.resolve("wrong.ccl");
    Files.writeString(
        file, "\uFEFFCREATE INPUT STREAM S SCHEMA (price FLOAT);\r\nSELECT prise FROM S;\r\n");
    Invocation check = Invocation.of("check", file.toString());
    assertThat(check.exitCode()).isEqualTo(1);
    assertThat(check.err()).contains(file + ":2:8", "^^^^^", "price");
  }

  @Test
  void theProgramInTheReadmePrintsWhatTheReadmeShows() throws IOException {
    String readme = Files.readString(Path.of("../README.md"));
    String program = readme.replaceFirst("(?s).*?```sql\n(.*?)```.*", "$1");
    String shown = readme.replaceFirst("(?s).*?```text\n(.*?)```.*", "$1");
    assertThat(Invocation.of("run", "-e", program, "--input", TRADES, "--format", "table").out())
        .isEqualTo(shown);
  }

  @Test
  void explainsInEachFormat() throws IOException {
    assertThat(Invocation.of("explain", EXAMPLE).out()).contains("Bars");
    assertThat(Invocation.of("explain", EXAMPLE, "--format", "dot").out()).startsWith("digraph");
    assertThat(
            new ObjectMapper()
                .readTree(Invocation.of("explain", EXAMPLE, "--format", "json").out())
                .has("stages"))
        .isTrue();
  }

  @Test
  void theExamplesPassTheirTestsAndAFailingCaseFailsTheCommand() throws IOException {
    Invocation examples =
        Invocation.of("test", "../examples", "--restart", "--partitions", "3", "--seed", "1");
    assertThat(examples.exitCode()).isZero();
    assertThat(examples.out()).matches("[1-9]\\d+ passed, 0 failed\n");
    assertThat(examples.err()).isEmpty();
    Files.writeString(
        folder.resolve("wrong.cclt"),
        "=== wrong\nCREATE INPUT STREAM S SCHEMA (n INTEGER); SELECT n FROM S;\n---\n1 > S [1]\n1 < Result [2]\n");
    Invocation failing = Invocation.of("test", folder.toString());
    assertThat(failing.exitCode()).isEqualTo(1);
    assertThat(failing.out()).endsWith("0 passed, 1 failed\n");
  }

  @Test
  void runLoadsNeitherKafkaNorJetty() throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                EXAMPLE,
                "--input",
                TRADES)
            .redirectErrorStream(true)
            .start();
    List<String> lines =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
    assertThat(process.waitFor()).isZero();
    assertThat(
            lines.stream()
                .filter(line -> line.matches(".* \\S*(LocalRun|kafka|jetty|log4j)\\S* source:.*")))
        .isNotEmpty()
        .allMatch(line -> line.contains(" dev.millrace."));
  }
}
