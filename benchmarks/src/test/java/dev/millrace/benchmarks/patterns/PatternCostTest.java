package dev.millrace.benchmarks.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.benchmarks.task.StoredRun;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PatternCostTest {
  @ParameterizedTest
  @EnumSource
  void everyStatementCompilesAndMatches(Waiting waiting) throws IOException {
    PatternCost benchmark = new PatternCost();
    benchmark.waiting = waiting;
    benchmark.open = 1000;
    benchmark.warmUpCommits = 0;
    benchmark.start();
    assertThat(benchmark.row()).isGreaterThan(StoredRun.ROWS_PER_COMMIT / 10);
    benchmark.stop();
  }
}
