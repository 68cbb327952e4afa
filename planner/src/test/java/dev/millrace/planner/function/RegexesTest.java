package dev.millrace.planner.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "((a{999}){999}){999}",
        "(a{999}[)]){999}",
        "(a{999}\\)){999}",
        "(a{999}\\Q)\\E){999}",
        "(a{999}[[:alpha:])]){1,999}",
        "(a{999})\\Q\\E{999}",
        "(a{999})(?i){999}"
      })
  void refusesRepetitionsThatMultiply(String pattern) {
    assertThatThrownBy(() -> Regexes.parse(pattern)).hasMessageContaining("workable size");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(?i)ᲀ", "(?si:\\x{01c88})", "(?i)[a-\\x{2000}]", "(?i)[^ -😀]", "(?i)\\Qᲁ"})
  void refusesTheLettersWhoseCaseCannotBeFolded(String pattern) {
    assertThatThrownBy(() -> Regexes.parse(pattern)).hasMessageContaining("ignore case");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ᲀ", "(?i)в|a-中", "(?i)[а-я一-龥]", "(?i)\\p{Cyrillic}", "(?i)[^a]", "(?i)\\W"})
  void theTextMayHoldThoseLetters(String pattern) {
    assertThat(Regexes.parse(pattern).matcher("ᲀ-В").find()).isTrue();
  }

  @Test
  void refusesDeepNesting() {
    assertThatThrownBy(() -> Regexes.parse("(".repeat(2_000) + ")".repeat(2_000)))
        .hasMessageContaining("workable size");
  }

  @Test
  void theLargestPatternsStillMatch() {
    assertThat(Regexes.parse("(a?){800}b").matcher("aab").matches()).isTrue();
    assertThat(Regexes.parse("a?".repeat(2_400) + "b").matcher("aab").matches()).isTrue();
    assertThat(Regexes.parse("\\x{1000}{3}[{9999}]").matcher("ကကက9").matches()).isTrue();
  }
}
