package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.ErrorStream;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Filters that a task finds by a column's value, against the same ones asked one by one. */
class ManyFiltersTest {
  private static final String DECLARATIONS =
      """
      CREATE INPUT STREAM S SCHEMA (i INTEGER, l LONG, s STRING, f FLOAT, d INTEGER);
      CREATE VARIABLE INTEGER least = 0;
      CREATE OUTPUT STREAM Out SCHEMA (origin INTEGER, i INTEGER, s STRING);
      """;
  private static final List<String> COLUMNS = List.of("i", "l", "s", "f");
  private static final int ROWS = 200;

  @Test
  void theyGiveTheSameRowsAndErrorsInTheSameOrder() {
    int errors = 0;
    for (long seed = 0; seed < 40; seed++) {
      // COALESCE hides the column from the index.
      try (Project indexed = run(seed, "%s");
          Project plain = run(seed, "COALESCE(%1$s, %1$s)")) {
        assertThat(indexed.published("Out"))
            .as("seed %d", seed)
            .isNotEmpty()
            .isEqualTo(plain.published("Out"));
        assertThat(errorTimes(indexed)).as("seed %d", seed).isEqualTo(errorTimes(plain));
        errors += errorTimes(indexed).size();
      }
    }
    assertThat(errors).isPositive();
  }

  private static List<Object> errorTimes(Project project) {
    return project.published(ErrorStream.NAME).stream().map(row -> row.get(0)).toList();
  }

  private static Project run(long seed, String spelling) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(DECLARATIONS);
    String favourite = COLUMNS.get((int) seed % COLUMNS.size());
    for (int statement = 0; statement < 16; statement++) {
      String column = random.nextInt(4) > 0 ? favourite : COLUMNS.get(random.nextInt(4));
      text.append(
          "INSERT INTO Out SELECT %d, i, s FROM S WHERE %s;\n"
              .formatted(statement, condition(column, spelling, random)));
    }
    Project project = new Project(text.toString(), 1, RunOptions.PLAIN);
    for (int row = 1; row <= ROWS; row++) {
      project.offer(
          "S",
          row,
          orNull(random.nextInt(6), random),
          orNull(random.nextInt(6), random),
          orNull("v" + random.nextInt(6), random),
          orNull(random.nextInt(6) * (random.nextBoolean() ? 1.0 : -1.0), random),
          random.nextInt(4));
    }
    project.reach(ROWS + 1);
    return project;
  }

  private static String condition(String column, String spelling, Random random) {
    String operand = spelling.formatted(column);
    String value = (column.equals("s") ? "'v%d'" : "%d").formatted(random.nextInt(5));
    String equal = random.nextBoolean() ? operand + " = " + value : value + " = " + operand;
    return switch (random.nextInt(8)) {
      case 0 -> equal + " AND 6 / d > 2";
      case 1 -> "6 / d > 2 AND " + equal;
      case 2 -> equal + " OR d = 1";
      case 3 -> operand + " <> " + value;
      case 4 -> equal + " AND d > least";
      default -> equal;
    };
  }

  private static Object orNull(Object value, Random random) {
    return random.nextInt(8) == 0 ? null : value;
  }
}
