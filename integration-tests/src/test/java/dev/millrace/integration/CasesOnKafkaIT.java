package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cases.CaseHost;
import dev.millrace.cases.CaseRunner;
import dev.millrace.cases.Tally;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.cases.KafkaHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code millrace test --kafka --partitions 3}. A case takes about a second there, so it runs the
 * main file of each part of the language. {@code -Dfile=NAME} runs another, and {@code -Dfile=.}
 * all.
 */
class CasesOnKafkaIT {
  private static final Path CASES = Path.of("../case-runner/src/test/resources/cases");
  private static final String MAIN_FILES =
      "core.cclt,esl.cclt,expressions.cclt,joins.cclt,output.cclt,patterns.cclt,slices.cclt,windows.cclt";

  private final TestKafka kafka = TestKafka.shared();
  private final StringJoiner report = new StringJoiner("\n");

  @Test
  void everyCasePassesAndLeavesNoTopic() {
    Tally tally =
        run(
            Stream.of(System.getProperty("file", MAIN_FILES).split(","))
                .map(CASES::resolve)
                .toList());

    assertThat(tally.failed()).as("%s", report).isZero();
    assertThat(tally.passed()).isPositive();
    assertThat(KafkaCalls.await(kafka.admin().listTopics().names()))
        .noneMatch(topic -> topic.startsWith("millrace-test-"));
  }

  @Test
  void aWrongCaseFailsAndNeverTouchesTheTopicThatItNames(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("wrong.cclt"),
            """
            === one row too few
            CREATE INPUT STREAM S SCHEMA (n INTEGER);
            CREATE OUTPUT STREAM Out PROPERTIES TOPIC = 'production' AS SELECT n FROM S;
            ---
            1 > S [1]
            1 < Out [1]
            2 > S [2]
            """);

    assertThat(run(List.of(file))).isEqualTo(new Tally(0, 1));
    assertThat(report.toString()).contains("Out differs at 2", "actual:   [2]");
    assertThat(KafkaCalls.await(kafka.admin().listTopics().names())).doesNotContain("production");
  }

  private Tally run(List<Path> paths) {
    try (CaseHost host = KafkaHost.at(kafka.address(), 3)) {
      return new CaseRunner(host).run(paths, report::add);
    }
  }
}
