package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.text.TimestampFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** TO_STRING, which reuses its last text, against formatting every time. */
class SpelledTimesTest {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (t TIMESTAMP, format STRING);
      CREATE OUTPUT STREAM Out SCHEMA (spelled STRING);
      INSERT INTO Out SELECT TO_STRING(t, format) FROM S;
      """;

  @Test
  void everyPatternLetterChangesWhenItShould() {
    List<String> formats = new ArrayList<>(List.of("seconds", "'at''S' SSS", "yyyy-MM-dd['T'HH]"));
    "GuyDMLdgQqYwWEecFaBhKkHmsSAnNzOXxZ".chars().forEach(letter -> formats.add("" + (char) letter));
    Random random = new Random(1);
    List<String> expected = new ArrayList<>();
    try (Project project = new Project(PROGRAM, 1, RunOptions.PLAIN)) {
      for (String format : formats) {
        long micros = 0;
        for (int row = 0; row < 300; row++) {
          long step = 1L << random.nextInt(40);
          micros += random.nextLong(-step, step);
          project.offer("S", 1, micros, format);
          expected.add(TimestampFormat.of(format).format(micros));
        }
      }
      project.reach(2);
      assertThat(project.published("Out").stream().map(row -> row.get(1))).isEqualTo(expected);
    }
  }
}
