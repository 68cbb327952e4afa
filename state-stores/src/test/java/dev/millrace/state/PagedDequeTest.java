package dev.millrace.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PagedDequeTest {
  @Property(tries = 40)
  void behavesAsAList(@ForAll long seed) {
    Random random = new Random(seed);
    Hosted<Single<PagedDeque>> task = Hosted.random(random, owner -> owner.deque("q"));
    List<String> expected = new ArrayList<>();
    int growth = 0;
    int fromFront = 0;
    for (int step = 0; step < 8000; step++) {
      if (step % 800 == 0) {
        growth = random.nextInt(100);
        fromFront = random.nextInt(3) * 50;
      }
      PagedDeque deque = task.collection.edit();
      if (expected.isEmpty() || random.nextInt(100) < growth) {
        String text = "x".repeat(random.nextInt(12)) + step;
        deque.addLast(record(text));
        expected.add(text);
      } else if (random.nextInt(100) < fromFront) {
        assertThat(deque.first().readString()).isEqualTo(expected.remove(0));
        deque.removeFirst();
      } else {
        assertThat(deque.last().readString()).isEqualTo(expected.remove(expected.size() - 1));
        deque.removeLast();
      }
      assertThat(deque.size()).isEqualTo(expected.size());
      if (!expected.isEmpty()) {
        int index = random.nextInt(expected.size());
        assertThat(deque.get(index).readString()).isEqualTo(expected.get(index));
      }
      task.betweenRows(random);
    }
    task.collection.edit().clear();
    assertThat(task.storedEntries()).isZero();
  }

  @Example
  void aShortDequeIsOneEntry() {
    assertThat(filled(100, Hosted.AMPLE).storedEntries()).isEqualTo(1);
  }

  @Example
  void aCommitWritesOnlyTheEndsOfALongDeque() {
    Hosted<Single<PagedDeque>> task = filled(100_000, Hosted.AMPLE);
    task.space.flush();
    task.store.writes = 0;
    for (int i = 0; i < 1280; i++) {
      task.collection.edit().addLast(record("new"));
      task.collection.edit().removeFirst();
    }
    task.space.flush();
    assertThat(task.store.writes).isEqualTo(10 + 10 + 1);
  }

  @Example
  void oneStepCanReadMoreThanTheCacheHolds() {
    Hosted<Single<PagedDeque>> task = filled(500_000, 1 << 20);
    task.rebuild();
    PagedDeque deque = task.collection.get();
    long most = 0;
    for (int i = 0; i < deque.size(); i += 50) {
      assertThat(deque.get(i).readString()).isEqualTo("row " + i);
      most = Math.max(most, task.space.heapBytes());
    }
    assertThat(most).isLessThan(1 << 20);
  }

  private static Hosted<Single<PagedDeque>> filled(int records, long cacheBytes) {
    Hosted<Single<PagedDeque>> task = new Hosted<>(cacheBytes, owner -> owner.deque("q"));
    for (int i = 0; i < records; i++) {
      task.collection.edit().addLast(record("row " + i));
      task.space.trim();
    }
    return task;
  }

  private static ByteWriter record(String text) {
    ByteWriter out = new ByteWriter();
    out.writeString(text);
    return out;
  }
}
