package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Types the commands of docs/tutorial.md at a terminal, in the release archive, and compares what
 * they print with the page. The environment gives the node a free port and the tests' broker, and
 * those two addresses and the folder's name are all that is put back to the page's before
 * comparing.
 */
class TutorialIT {
  /** An {@code sh} block is a command, and a {@code text} block straight after it is its output. */
  private static final Pattern STEP =
      Pattern.compile(
          "^```sh\n(.*?)\n```\n(?:\n```text\n(.*?)\n```)?", Pattern.MULTILINE | Pattern.DOTALL);

  private static final Pattern READY = Pattern.compile("ready at (\\S+)");

  private record Step(String command, String output) {
    static Step of(MatchResult blocks) {
      return new Step(blocks.group(1), blocks.group(2) == null ? "" : blocks.group(2));
    }
  }

  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> asOnThePage = new HashMap<>();

  @TempDir Path folder;
  private Path home;

  @Test
  void itsCommandsPrintWhatThePageShows() throws Exception {
    String page = Files.readString(Path.of("../docs/tutorial.md"));
    List<Step> steps = STEP.matcher(page).results().map(Step::of).toList();
    assertThat(steps).hasSizeLessThanOrEqualTo(10);
    int server = steps.stream().map(Step::command).toList().indexOf("bin/millrace server");
    home = Archive.unpackIn(folder);
    asOnThePage.put(home.toRealPath().toString(), "/home/you/millrace");
    environment.put("JAVA_HOME", System.getProperty("java.home"));

    for (Step step : steps.subList(0, server)) {
      run(step);
    }
    try (PseudoTerminal node = startNode(steps.get(server))) {
      for (Step step : steps.subList(server + 1, steps.size())) {
        run(step);
      }
      node.type(PseudoTerminal.CTRL_C).expect("Stopping").awaitExit();
    }
  }

  private void run(Step step) throws IOException, InterruptedException {
    try (PseudoTerminal terminal = type(step)) {
      assertThat(terminal.awaitExit()).as(step.command() + "\n" + terminal.plain()).isZero();
      compare(step, terminal);
    }
  }

  private PseudoTerminal startNode(Step step) throws IOException, InterruptedException {
    String kafka = TestKafka.shared().address();
    environment.put("MILLRACE_CONFIG_KAFKA_BOOTSTRAP_SERVERS", kafka);
    environment.put("MILLRACE_CONFIG_CLUSTER", TestKafka.uniqueName("tutorial"));
    environment.put("MILLRACE_CONFIG_LISTEN", "127.0.0.1:0");
    PseudoTerminal node = type(step);
    try {
      node.expect("Ctrl-C stops the node.");
      String url = READY.matcher(node.plain()).results().findFirst().orElseThrow().group(1);
      environment.put("MILLRACE_SERVER", url);
      asOnThePage.putAll(Map.of(url, "http://127.0.0.1:8470", kafka, "127.0.0.1:9092"));
      compare(step, node);
      return node;
    } catch (AssertionError | RuntimeException e) {
      node.close();
      throw e;
    }
  }

  private PseudoTerminal type(Step step) throws IOException {
    String script = "cd \"$0\"; set -e -o pipefail\n" + step.command();
    return new PseudoTerminal(folder, List.of("bash", "-c", script, home.toString()), environment);
  }

  private void compare(Step step, PseudoTerminal terminal) {
    String printed = terminal.plain();
    for (Map.Entry<String, String> address : asOnThePage.entrySet()) {
      printed = printed.replace(address.getKey(), address.getValue());
    }
    if (step.command().contains(" consume ")) {
      // Kafka keeps no order across keys, as the page says.
      assertThat(lines(printed)).containsExactlyInAnyOrderElementsOf(lines(step.output()));
    } else {
      assertThat(lines(printed)).as(step.command()).isEqualTo(lines(step.output()));
    }
  }

  private static List<String> lines(String text) {
    return text.stripTrailing().lines().map(String::stripTrailing).toList();
  }
}
