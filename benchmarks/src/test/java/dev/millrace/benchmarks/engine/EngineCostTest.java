package dev.millrace.benchmarks.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineCostTest {
  @ParameterizedTest
  @EnumSource
  void millraceGivesWhatThePlainComputationGives(Query query) throws ReflectiveOperationException {
    EngineCost benchmark = started(query);
    for (int i = 0; i < 7; i++) {
      assertThat(benchmark.row()).isPositive();
    }
    benchmark.stop();
  }

  @Test
  void oneResultTooManyFailsTheBenchmark() throws ReflectiveOperationException {
    EngineCost benchmark = started(Query.FILTER);
    benchmark.row();
    benchmark.digest.add("SYM1", 901, 10);
    assertThatIllegalStateException().isThrownBy(benchmark::stop);
  }

  @Test
  void aDigestNoticesAmountsThatChangePlacesButNotTheirLastBits() {
    digest(0.1 + 0.2, 7).requireSame(digest(0.3, Math.nextDown(7.0)));
    assertThatIllegalStateException().isThrownBy(() -> digest(7, 8).requireSame(digest(8, 7)));
    assertThatIllegalStateException().isThrownBy(() -> digest(7, 8).requireSame(digest(7, 8.0001)));
  }

  private static Digest digest(double first, double second) {
    Digest digest = new Digest();
    digest.add("a", 1, first);
    digest.add("b", 1, second);
    return digest;
  }

  private static EngineCost started(Query query) throws ReflectiveOperationException {
    EngineCost benchmark = new EngineCost();
    benchmark.query = query;
    benchmark.system = EngineCost.MILLRACE;
    benchmark.start();
    return benchmark;
  }
}
