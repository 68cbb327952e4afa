package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.ErrorStream;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Slices that take their rows in batches, against the same ones taking each row as it comes. */
class ManySlicesTest {
  private static final String DECLARATIONS =
      """
      CREATE INPUT STREAM S SCHEMA (k INTEGER, s STRING, v INTEGER, d INTEGER)
        PROPERTIES PARTITIONED BY = "k";
      CREATE VARIABLE INTEGER least = 0;
      ON S SET least = d;
      CREATE OUTPUT STREAM Out SCHEMA (origin INTEGER, n LONG, total LONG);
      """;
  private static final List<String> KEYS =
      List.of("k", "s", "k, s", "COALESCE(s, 'none')", "k / d");
  private static final List<String> TOTALS =
      List.of("SUM(v)", "MAX(v)", "SUM(v) FILTER (WHERE d > 1)", "SUM(v / d)", "LAST(v)");
  private static final List<String> CONDITIONS =
      List.of("v >= 0", "v > 500", "v = 7", "s IN ('a', 'b')", "v > 990 OR d IS NULL", "d > least");

  @Test
  void theyGiveTheSameRowsAndErrors() {
    int errors = 0;
    for (long seed = 0; seed < 24; seed++) {
      RunOptions options =
          seed % 3 > 0
              ? RunOptions.PLAIN
              : RunOptions.PLAIN.shuffledBy(seed).restarting(RunOptions.Restarts.SOMETIMES);
      // ABS can fail for all that a task knows, so no row of such a slice is put off.
      try (Project batched = run(seed, "", options);
          Project plain = run(seed, " AND ABS(k) >= 0", RunOptions.PLAIN)) {
        assertThat(batched.published("Out"))
            .as("seed %d", seed)
            .isNotEmpty()
            .isEqualTo(plain.published("Out"));
        assertThat(errorTimes(batched)).as("seed %d", seed).isEqualTo(errorTimes(plain));
        errors += errorTimes(batched).size();
      }
    }
    assertThat(errors).isPositive();
  }

  private static List<Long> errorTimes(Project project) {
    return project.published(ErrorStream.NAME).stream()
        .map(row -> (Long) row.get(0))
        .sorted()
        .toList();
  }

  private static Project run(long seed, String more, RunOptions options) {
    Random random = new Random(seed);
    StringBuilder text =
        new StringBuilder(
            seed % 2 == 0 ? DECLARATIONS : DECLARATIONS.replace("ON S SET least = d;", ""));
    for (int statement = 0; statement < 20; statement++) {
      text.append(
          "INSERT INTO Out SELECT %d, COUNT(*), %s FROM S WINDOW TUMBLING (%d SECONDS) WHERE (%s)%s GROUP BY %s;\n"
              .formatted(
                  statement,
                  one(TOTALS, random),
                  (seed % 4 < 2 ? 5 : 200) * (1 + random.nextInt(4)),
                  one(CONDITIONS, random),
                  more,
                  one(KEYS, random)));
    }
    Project project = new Project(text.toString(), 1, options);
    int rows = seed % 3 == 0 ? 500 : 4000;
    for (int row = 0; row < rows; row++) {
      project.offer(
          "S",
          1 + row / 8,
          random.nextInt(5),
          random.nextInt(8) == 0 ? null : "abc".substring(row % 3, row % 3 + 1),
          random.nextInt(1000),
          random.nextInt(50) == 0 ? null : random.nextInt(20));
    }
    project.reach(10_000);
    return project;
  }

  private static String one(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
