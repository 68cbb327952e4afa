package dev.millrace.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs every case plain, with restarts, and on five partitions under many seeds. {@code
 * -Dcases=REGEX} picks cases by {@code file: name}, and {@code -Dseeds=N} sets how many seeds.
 */
class CaseFilesTest {
  private static final Path FOLDER = Path.of("src/test/resources/cases");
  private static final Pattern WANTED = Pattern.compile(System.getProperty("cases", ""));
  private static final int SEEDS = Integer.getInteger("seeds", 20);

  @TestFactory
  List<DynamicTest> everyCasePassesInEveryMode() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(FOLDER)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".cclt")).sorted().toList()) {
        List<Case> cases = Case.allIn(file, Files.readString(file));
        assertThat(cases).as("the cases of %s", file).isNotEmpty();
        for (Case tested : cases) {
          String title = file.getFileName() + ": " + tested.name();
          if (WANTED.matcher(title).find()) {
            tests.add(dynamicTest(title, () -> runInEveryMode(tested)));
          }
        }
      }
    }
    assertThat(tests).as("the cases that match '%s'", WANTED).isNotEmpty();
    return tests;
  }

  private static void runInEveryMode(Case tested) {
    run(tested, new LocalHost(1, false, 0));
    run(tested, new LocalHost(1, true, 0));
    for (int seed = 1; seed <= SEEDS; seed++) {
      run(tested, new LocalHost(5, seed % 10 == 0, seed));
    }
  }

  private static void run(Case tested, LocalHost host) {
    try {
      new CaseRunner(host).check(tested).ifPresent(failure -> fail("%s%n%s", host, failure));
    } catch (RuntimeException e) {
      throw new AssertionError(host + " threw " + e, e);
    }
  }
}
