package dev.millrace.benchmarks.routines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoutineCostTest {
  @ParameterizedTest
  @EnumSource(names = "LOOK_UP_MILLION", mode = EnumSource.Mode.EXCLUDE)
  void everyShapeCompilesAndAnswersItsRows(RoutineCost.Shape shape) throws IOException {
    RoutineCost benchmark = new RoutineCost();
    benchmark.shape = shape;
    benchmark.start();
    assertThat(benchmark.row()).isPositive();
    benchmark.stop();
  }
}
