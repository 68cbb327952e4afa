package dev.millrace.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.store.MemoryStore;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyedLogTest {
  private final MemoryStore store = new MemoryStore();
  private StateSpace space;

  @ParameterizedTest
  @ValueSource(ints = {3, 2_000})
  void itHoldsWhatAMapInOrderOfAddingDoesThroughRestarts(int keys) {
    SplittableRandom random = new SplittableRandom(keys);
    Map<Long, Long> expected = new LinkedHashMap<>();
    KeyedLog log = open(1 << 20);
    for (long time = 0; time < 30_000; time++) {
      long key = random.nextInt(keys);
      Long due = expected.get(key);
      assertThat(log.get(bytes(key))).isEqualTo(due == null ? null : bytes(-due).toBytes());
      if (due == null) {
        assertThat(log.add(time, bytes(key).toBytes(), bytes(-time).toBytes())).isTrue();
        expected.put(key, time);
      } else if (random.nextBoolean()) {
        assertThat(log.remove(bytes(key)).time()).isEqualTo(expected.remove(key));
      }
      while (log.earliest() < time - keys || log.isWasteful()) {
        assertThat(log.earliest()).isLessThanOrEqualTo(expected.values().iterator().next());
        Deadlines.Due first = log.poll();
        if (first != null) {
          long oldest = expected.keySet().iterator().next();
          assertThat(first.key()).isEqualTo(bytes(oldest).toBytes());
          assertThat(first.time()).isEqualTo(expected.remove(oldest));
        }
      }
      if (random.nextInt(keys / 10 + 2) == 0) {
        space.flush();
        log = open(1 << 20);
      }
    }
    for (long key : expected.keySet()) {
      assertThat(log.remove(bytes(key))).isNotNull();
    }
    space.flush();
    assertThat(log.earliest()).isEqualTo(Long.MAX_VALUE);
    assertThat(store.size()).isZero();
  }

  @Test
  void itRefusesWhatIsOutOfOrderOrBeyondItsShareOfTheHeap() {
    KeyedLog log = open(20_000);
    int added = 0;
    while (log.add(5, bytes(added).toBytes(), Bytes.EMPTY)) {
      assertThat(log.add(4, bytes(-1).toBytes(), Bytes.EMPTY)).isFalse();
      added++;
    }
    assertThat(added).isBetween(1, 20_000 / 100);
  }

  private KeyedLog open(long cacheBytes) {
    space = new StateSpace(store, new CacheBudget(cacheBytes));
    return space.owner("test").keyedLog("log");
  }

  private static ByteWriter bytes(long number) {
    ByteWriter out = new ByteWriter();
    out.writeLong(number);
    return out;
  }
}
