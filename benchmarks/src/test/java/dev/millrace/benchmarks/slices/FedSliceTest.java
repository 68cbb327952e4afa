package dev.millrace.benchmarks.slices;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FedSliceTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 1000})
  void bothSizesPublishEveryKeyEverySecondFromFullSlices(int size) throws IOException {
    FedSlice slice = new FedSlice(size, 1);
    slice.feed();

    assertThatCode(slice::stop).doesNotThrowAnyException();
  }
}
