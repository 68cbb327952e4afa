package dev.millrace.model.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SnippetTest {
  @Test
  void theCaretStandsUnderTheSpan() {
    Diagnostic diagnostic =
        Diagnostic.error("code", new Span("a.ccl", 3, 8, 5, "SELECT\tprise"), "wrong", "mend it");

    assertThat(diagnostic.render())
        .isEqualTo("a.ccl:3:8: error: wrong\n  SELECT prise\n         ^^^^^\n  help: mend it");
  }

  @Test
  void wideCharactersFillTwoCellsAndAccentsNone() {
    assertThat(lines("'日本😀e\u0301' 名前", 9, 2).get(2)).isEqualTo(" ".repeat(2 + 10) + "^^^^");
  }

  @Test
  void aLongLineIsCutAroundTheSpan() {
    List<String> lines = lines("a".repeat(100_000) + "HERE" + "z".repeat(100_000), 100_001, 4);

    assertThat(lines.get(1)).hasSizeLessThan(200).startsWith("  ...a").endsWith("z...");
    assertThat(lines.get(2).indexOf("^^^^")).isEqualTo(lines.get(1).indexOf("HERE"));
  }

  @Test
  void controlCharactersDoNotReachTheTerminal() {
    assertThat(lines("a\u001B[2Jb", 1, 1).get(1)).isEqualTo("  a [2Jb");
  }

  @Test
  void aSuggestionIsNear() {
    assertThat(Spelling.nearest("FORM", List.of("FOR", "from"))).contains("from");
    assertThat(Spelling.nearest("volume", List.of("price", "symbol"))).isEmpty();
    assertThat(Spelling.nearest("x", List.of("y"))).isEmpty();
  }

  private static List<String> lines(String line, int column, int length) {
    return Diagnostic.error("code", new Span("a.ccl", 1, column, length, line), "wrong", null)
        .render()
        .lines()
        .toList();
  }
}
