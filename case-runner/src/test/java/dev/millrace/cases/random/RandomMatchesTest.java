package dev.millrace.cases.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * As {@link RandomProgramTest}, for programs of one pattern or sequence and a reader that tells the
 * order of its results. {@code -Drandom.matches=5000 -Drandom.seed=1} sets how many are run and the
 * first seed.
 */
class RandomMatchesTest {
  private static final int COUNT = Integer.getInteger("random.matches", 200);
  private static final long FIRST_SEED = Long.getLong("random.seed", 1);

  @Test
  void everyMatchIsFoundAsByBruteForce() {
    int withRows = 0;
    int rows = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
      Scenario scenario = scenario(seed);
      Verdict verdict = Verdict.of(scenario);
      if (verdict.failed()) {
        throw new AssertionError(RandomProgramTest.report(scenario, verdict));
      }
      withRows += verdict.expected().rowCount() > 0 ? 1 : 0;
      rows += verdict.expected().rowCount();
    }
    System.out.printf(
        "%d of %d programs had matches, and agreed on %d rows%n", withRows, COUNT, rows);
    assertThat(withRows).as("programs with matches").isGreaterThan(COUNT / 2);
  }

  private static Scenario scenario(long seed) {
    Dice dice = new Dice(seed);
    Catalog catalog = new Catalog(dice);
    List<String> statements = new ArrayList<>(RandomProgram.PREAMBLE);
    for (String name : List.of("A", "B").subList(0, dice.between(1, 2))) {
      statements.add("CREATE INPUT STREAM " + name + " SCHEMA R");
      catalog.entries.add(new Catalog.Entry(name, false));
    }
    if (dice.chance(15)) {
      catalog.variables.add("x");
      statements.addAll(List.of("CREATE VARIABLE LONG x = 2", "ON A SET x = A.j"));
    }
    statements.add("CREATE OUTPUT STREAM Found SCHEMA R");
    statements.add(
        "INSERT INTO Found " + new RandomMatch(dice, catalog, catalog.entries.size()).write());
    statements.add("INSERT INTO Ordered SELECT k, j, PREV(v) AS v, f, d FROM Found");
    Scenario empty = new Scenario(seed, statements, List.of());
    return new Scenario(seed, statements, RandomLines.make(dice, empty.compile().inputs()));
  }
}
