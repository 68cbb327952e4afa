package dev.millrace.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.store.MemoryStore;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EntryTest {
  private final Table<Long> table =
      new StateSpace(new MemoryStore(), new CacheBudget(1 << 20))
          .owner("o")
          .table("t", Codecs.LONG);

  @Test
  void keysThatDifferInOneByteOrInLengthCompareAsBytesDo() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      byte[] one = new byte[random.nextInt(20)];
      for (int i = 0; i < one.length; i++) {
        one[i] = (byte) (random.nextInt(3) - 1);
      }
      byte[] other = Arrays.copyOf(one, Math.max(0, one.length + random.nextInt(3) - 1));
      if (other.length > 0 && random.nextBoolean()) {
        other[random.nextInt(other.length)] = (byte) (random.nextInt(3) - 1);
      }
      byte[] before = new byte[random.nextInt(10)];
      random.nextBytes(before);
      byte[] embedded = Bytes.concat(Bytes.concat(before, other), new byte[] {7});
      Entry<Long> entry = new Entry<>(table, one, 1);

      assertThat(entry.hasKey(embedded, before.length, embedded.length - 1))
          .isEqualTo(Arrays.equals(one, other));
      assertThat(Integer.signum(entry.rank().compareTo(new Entry<>(table, other, 1).rank())))
          .isEqualTo(Integer.signum(Arrays.compareUnsigned(one, other)));
    }
  }
}
