package dev.millrace.connectors.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A short, seeded run of what Jazzer does at length. */
class ReaderFuzzTest {
  private static final int MUTANTS = Integer.getInteger("mutants", 1_000);

  @ParameterizedTest
  @EnumSource
  void damagedInputsAreReadOrRejected(Reader reader) {
    Random random = new Random(1);
    for (byte[] seed : reader.seeds) {
      assertThat(reader.read(seed)).isTrue();
      for (int i = 0; i < MUTANTS; i++) {
        byte[] mutant = mutate(mutate(seed, random), random);
        assertThatCode(() -> reader.read(mutant))
            .as(() -> HexFormat.of().formatHex(mutant))
            .doesNotThrowAnyException();
      }
    }
  }

  /** Replaces a few bytes with a random one, or with another stretch of the input. */
  private static byte[] mutate(byte[] bytes, Random random) {
    int from = random.nextInt(bytes.length);
    int to = Math.min(bytes.length, from + random.nextInt(4));
    ByteArrayOutputStream mutant = new ByteArrayOutputStream();
    mutant.write(bytes, 0, from);
    if (random.nextBoolean()) {
      mutant.write(random.nextInt(256));
    } else {
      int start = random.nextInt(bytes.length);
      mutant.write(bytes, start, 1 + random.nextInt(bytes.length - start));
    }
    mutant.write(bytes, to, bytes.length - to);
    return mutant.toByteArray();
  }
}
