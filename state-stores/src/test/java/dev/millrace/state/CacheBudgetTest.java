package dev.millrace.state;

import static dev.millrace.state.Hosted.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.state.store.MemoryStore;
import org.junit.jupiter.api.Test;

class CacheBudgetTest {
  private static final long BUDGET = 4 << 20;

  @Test
  void aBusyTaskTakesWhatIsFreeAndGivesWayToAnother() {
    CacheBudget budget = new CacheBudget(BUDGET);
    try (StateSpace first = new StateSpace(new MemoryStore(), budget);
        StateSpace second = new StateSpace(new MemoryStore(), budget)) {
      fill(first);
      assertThat(first.heapBytes()).isBetween(BUDGET * 3 / 4, BUDGET);
      fill(second);
      first.flush();
      assertThat(second.heapBytes()).isBetween(BUDGET * 3 / 8, BUDGET / 2);
      assertThat(budget.usedBytes()).isLessThanOrEqualTo(BUDGET);
    }
    assertThat(budget.usedBytes()).isZero();
  }

  private static void fill(StateSpace space) {
    Table<byte[]> table = space.owner("test").table("t", Codecs.BYTES);
    for (int number = 0; number < 10_000; number++) {
      table.put(key(number), new byte[1000]);
      space.trim();
    }
  }
}
