package dev.millrace.benchmarks.windows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.benchmarks.task.StoredRun;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WindowCostTest {
  @ParameterizedTest
  @EnumSource
  void everyShapeCompilesAndAnswersItsRows(Shape shape) throws IOException {
    WindowCost benchmark = new WindowCost();
    benchmark.shape = shape;
    benchmark.held = 100;
    benchmark.start();
    assertThat(benchmark.row()).isGreaterThan(StoredRun.ROWS_PER_COMMIT);
    benchmark.stop();
  }
}
