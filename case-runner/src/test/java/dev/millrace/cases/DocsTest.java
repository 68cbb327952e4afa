package dev.millrace.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Compiles each {@code ccl} block of the manual, runs each {@code cclt} block, and follows each
 * link.
 */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK =
      Pattern.compile("^```(cclt?)\\n(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern LINK =
      Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");

  @TestFactory
  List<DynamicTest> everyExampleWorks() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      String text = Files.readString(page);
      for (MatchResult block : BLOCK.matcher(text).results().toList()) {
        String place =
            ROOT.relativize(page) + ":" + (text.substring(0, block.start()).lines().count() + 1);
        tests.add(
            dynamicTest(
                place,
                () -> {
                  if (block.group(1).equals("ccl")) {
                    assertThat(
                            Compiler.compile(
                                    ProjectText.of("example", block.group(2)), Target.CLUSTER)
                                .warnings())
                        .isEmpty();
                  } else {
                    run(Case.allIn(page, block.group(2)));
                  }
                }));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (MatchResult link :
          LINK.matcher(prose(page).replaceAll("`[^`]*`", "")).results().toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(ROOT.relativize(page) + ": " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  private static List<String> anchors(Path page) throws IOException {
    return prose(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(
            line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?ms)^```.*?^```", "");
  }

  private static void run(List<Case> cases) {
    assertThat(cases).isNotEmpty();
    for (Case example : cases) {
      assertThat(new CaseRunner(new LocalHost(1, false, 0)).check(example)).isEmpty();
      assertThat(new CaseRunner(new LocalHost(3, true, 1)).check(example)).isEmpty();
    }
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CONTRIBUTING.md", "examples/README.md").map(ROOT::resolve),
              docs.filter(path -> path.toString().endsWith(".md")).sorted())
          .toList();
    }
  }
}
