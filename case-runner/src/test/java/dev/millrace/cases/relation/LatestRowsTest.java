package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.state.store.MemoryStore;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A PUBLIC window whose rows only overwrite, against one that an index keeps on the plain way. */
class LatestRowsTest {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (k INTEGER, s STRING, v INTEGER);
      CREATE PUBLIC WINDOW W SCHEMA (k INTEGER, s STRING, v INTEGER) KEEP LAST %s %s;
      INSERT INTO W SELECT * FROM S;
      INSERT INTO Sums SELECT SUM(v) AS total FROM W;
      """;
  private static final String INDEXED = "PROPERTIES INDEXCOLUMNS = \"v\"";
  private static final List<String> QUERIES =
      List.of("SELECT * FROM W", "SELECT * FROM W WHERE k = 3", "SELECT COUNT(*), SUM(v) FROM W");

  @Test
  void itHoldsTheSameRowsInTheSameOrderAndInFewerEntries() {
    for (long seed = 0; seed < 12; seed++) {
      try (Project lean = run(seed, "");
          Project plain = run(seed, INDEXED)) {
        for (String query : QUERIES) {
          assertThat(lean.query(query))
              .as("seed %d: %s", seed, query)
              .isEqualTo(plain.query(query));
        }
        assertThat(lean.published("Sums")).isNotEmpty().isEqualTo(plain.published("Sums"));
        assertThat(lean.storedEntries()).isLessThan(plain.storedEntries());
      }
    }
  }

  private static Project run(long seed, String properties) {
    Random random = new Random(seed);
    String per = List.of("", "PER k", "PER k, s").get((int) seed % 3);
    RunOptions options =
        RunOptions.PLAIN
            .shuffledBy(seed)
            .restarting(RunOptions.Restarts.SOMETIMES)
            .storedIn(MemoryStore::new, seed % 2 == 0 ? 0 : 1 << 20);
    Project project = new Project(PROGRAM.formatted(per, properties), 1 + (int) seed % 4, options);
    for (int row = 0; row < 300; row++) {
      project.offer(
          "S",
          1 + row / 3,
          random.nextInt(10) == 0 ? null : random.nextInt(20),
          "s" + random.nextInt(3),
          random.nextInt(100));
    }
    project.reach(1000);
    return project;
  }
}
