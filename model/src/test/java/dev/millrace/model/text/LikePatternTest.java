package dev.millrace.model.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class LikePatternTest {
  @Test
  void agreesWithARegularExpression() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String pattern = word(random, "a", "b", "😀", "%", "_");
      String text = word(random, "a", "b", "😀", "\n");
      String regex = "(?s)" + pattern.replace("%", ".*").replace("_", ".");
      assertThat(LikePattern.parse(pattern).matches(text))
          .as("'%s' LIKE '%s'", text, pattern)
          .isEqualTo(text.matches(regex));
    }
  }

  @Test
  void answersAPatternThatBacktrackingNeverWould() {
    LikePattern pattern = LikePattern.parse("%a".repeat(200) + "b");
    assertThat(pattern.matches("a".repeat(100_000))).isFalse();
    assertThat(pattern.matches("a".repeat(199) + "b")).isFalse();
    assertThat(pattern.matches("a".repeat(100_000) + "b")).isTrue();
  }

  private static String word(Random random, String... letters) {
    StringBuilder word = new StringBuilder();
    for (int i = random.nextInt(6); i > 0; i--) {
      word.append(letters[random.nextInt(letters.length)]);
    }
    return word.toString();
  }
}
