package dev.millrace.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the files in {@code diagnostics/}. A case marks the span of each diagnostic with «», and has
 * a line {@code ! code: words | more words} for each, in order. Text before the first case is put
 * in front of every program.
 */
class DiagnosticsTest {
  private static final Path FOLDER = Path.of("src/test/resources/diagnostics");
  private static final Pattern MARK = Pattern.compile("«(.*?)»");

  @TestFactory
  Stream<DynamicTest> programs() {
    return Stream.of(
            "syntax.txt",
            "declarations.txt",
            "queries.txt",
            "patterns.txt",
            "routines.txt",
            "adapters.txt")
        .flatMap(file -> cases(file, false));
  }

  @TestFactory
  Stream<DynamicTest> snapshots() {
    return cases("snapshots.txt", true);
  }

  private static Stream<DynamicTest> cases(String file, boolean snapshot) {
    List<String> pieces = List.of(Texts.read(FOLDER.resolve(file)).split("(?m)^=== ", -1));
    return pieces.stream()
        .skip(1)
        .map(
            piece ->
                DynamicTest.dynamicTest(
                    file + ": " + piece.lines().findFirst().orElseThrow(),
                    () -> check(pieces.get(0), piece, snapshot)));
  }

  private static void check(String preamble, String piece, boolean snapshot) {
    String marked =
        (snapshot ? "" : preamble)
            + piece
                .lines()
                .skip(1)
                .filter(line -> !line.startsWith("! "))
                .collect(Collectors.joining("\n"));
    String text = MARK.matcher(marked).replaceAll("$1");
    List<Diagnostic> found;
    try {
      found =
          Compiler.compile(ProjectText.of("test", snapshot ? preamble : text), Target.CLUSTER)
              .warnings();
      if (snapshot) {
        Compiler.snapshot(Texts.program(preamble), text, List.of());
      }
    } catch (RefusedException refused) {
      found = refused.diagnostics();
    }
    String shown = found.stream().map(Diagnostic::render).collect(Collectors.joining("\n"));
    assertThat(
            found.stream()
                .map(Diagnostic::span)
                .map(span -> place(span.line(), span.column(), span.length())))
        .as(shown)
        .isEqualTo(marks(marked));
    List<String> expected = piece.lines().filter(line -> line.startsWith("! ")).toList();
    assertThat(expected).hasSameSizeAs(found).isNotEmpty();
    for (int i = 0; i < expected.size(); i++) {
      Diagnostic diagnostic = found.get(i);
      String start =
          "! "
              + (diagnostic.severity() == Diagnostic.Severity.WARNING ? "warning " : "")
              + diagnostic.code()
              + ": ";
      assertThat(expected.get(i)).as(shown).startsWith(start);
      assertThat(diagnostic.problem() + "\n" + diagnostic.help())
          .contains(expected.get(i).substring(start.length()).split(" \\| ", -1));
    }
  }

  private static List<String> marks(String marked) {
    List<String> places = new ArrayList<>();
    List<String> lines = marked.lines().toList();
    for (int line = 0; line < lines.size(); line++) {
      Matcher mark = MARK.matcher(lines.get(line));
      for (int earlier = 0; mark.find(); earlier++) {
        places.add(
            place(line + 1, mark.start() + 1 - 2 * earlier, Math.max(1, mark.group(1).length())));
      }
    }
    return places;
  }

  private static String place(int line, int column, int length) {
    return line + ":" + column + "+" + length;
  }
}
