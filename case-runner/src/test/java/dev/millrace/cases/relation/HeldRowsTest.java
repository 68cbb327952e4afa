package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.state.store.MemoryStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows within OUT OF ORDER DELAY, of which none, some or all have had to be stored. */
class HeldRowsTest {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (n LONG) PROPERTIES OUT OF ORDER DELAY = 30 SECONDS;
      CREATE OUTPUT STREAM Out SCHEMA (n LONG);
      INSERT INTO Out SELECT n FROM S;
      """;

  @ParameterizedTest
  @ValueSource(longs = {0, 40_000, 400_000, 1 << 28})
  void theyComeOutByTimeAndThenAsTheyCame(long cacheBytes) {
    for (long seed = 0; seed < 8; seed++) {
      Random random = new Random(seed);
      RunOptions options = RunOptions.PLAIN.storedIn(MemoryStore::new, cacheBytes);
      if (seed % 2 == 0) {
        options = options.shuffledBy(seed).restarting(RunOptions.Restarts.SOMETIMES);
      }
      List<List<Object>> expected = new ArrayList<>();
      try (Project project = new Project(PROGRAM, 1, options)) {
        for (long n = 0; n < 3000; n++) {
          long second = 100 + n / 5 - (random.nextInt(4) == 0 ? random.nextInt(30) : 0);
          project.offer("S", second, n);
          expected.add(List.of(second, n));
        }
        project.reach(1000);
        expected.sort(Comparator.comparing(row -> (Long) row.get(0)));
        assertThat(project.published("Out")).as("seed %d", seed).isEqualTo(expected);
      }
    }
  }
}
