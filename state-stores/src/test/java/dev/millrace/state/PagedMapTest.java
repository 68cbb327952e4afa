package dev.millrace.state;

import static dev.millrace.state.Hosted.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

class PagedMapTest {
  @Property(tries = 12)
  void behavesAsASortedMap(@ForAll long seed) {
    Random random = new Random(seed);
    Hosted<Single<PagedMap>> task = Hosted.random(random, owner -> owner.map("m"));
    TreeMap<Long, byte[]> expected = new TreeMap<>();
    // Large values make small leaves, and so a tree of three levels from few keys.
    int valueBytes = random.nextBoolean() ? 8 : 6000;
    int growth = 100;
    boolean ascending = false;
    for (int step = 0; step < 9000; step++) {
      if (step % 1500 == 1499) {
        growth = random.nextInt(100);
        ascending = random.nextBoolean();
      }
      PagedMap map = task.collection.edit();
      long number = random.nextInt(20_000);
      if (expected.isEmpty() || random.nextInt(100) < growth) {
        number = ascending && !expected.isEmpty() ? expected.lastKey() + 1 : number;
        byte[] value = Bytes.concat(key(step), new byte[random.nextInt(valueBytes)]);
        assertThat(map.put(key(number), value)).isEqualTo(expected.put(number, value));
      } else {
        Long near = ascending ? expected.firstKey() : expected.floorKey(number);
        number = Objects.requireNonNullElse(near, number);
        assertThat(map.remove(key(number))).isEqualTo(expected.remove(number));
      }
      long probe = random.nextInt(20_000);
      assertThat(map.get(key(probe))).isEqualTo(expected.get(probe));
      assertThat(numberOf(map.ceiling(key(probe)))).isEqualTo(expected.ceilingKey(probe));
      assertThat(numberOf(map.higher(key(number)))).isEqualTo(expected.higherKey(number));
      assertThat(map.size()).isEqualTo(expected.size());
      task.betweenRows(random);
    }
    PagedMap map = task.collection.edit();
    List<Long> walked = new ArrayList<>();
    for (PagedMap.Item item = map.ceiling(Bytes.EMPTY); item != null; item = map.next(item)) {
      walked.add(numberOf(item));
    }
    assertThat(walked).isEqualTo(List.copyOf(expected.keySet()));
    if (random.nextBoolean()) {
      map.clear();
    } else {
      walked.forEach(number -> map.remove(key(number)));
    }
    assertThat(task.storedEntries()).isZero();
  }

  @Property(tries = 12)
  void ranksFollowCounts(@ForAll long seed) {
    Random random = new Random(seed);
    Hosted<Single<PagedMap>> task = Hosted.random(random, owner -> owner.map("m"));
    TreeMap<Long, Long> expected = new TreeMap<>();
    for (int step = 0; step < 12_000; step++) {
      long number = random.nextInt(12_000);
      long count = expected.getOrDefault(number, 0L);
      long change = count > 0 && random.nextBoolean() ? -1 : 1 + random.nextInt(2);
      assertThat(task.collection.edit().add(key(number), change)).isEqualTo(count + change);
      expected.merge(number, change, (old, more) -> old + more == 0 ? null : old + more);
      task.betweenRows(random);
    }
    PagedMap map = task.collection.get();
    long rank = 0;
    for (Map.Entry<Long, Long> entry : expected.entrySet()) {
      assertThat(map.count(key(entry.getKey()))).isEqualTo(entry.getValue());
      assertThat(numberOf(map.at(rank))).isEqualTo(entry.getKey());
      rank += entry.getValue();
      assertThat(numberOf(map.at(rank - 1))).isEqualTo(entry.getKey());
    }
    assertThat(map.total()).isEqualTo(rank);
    assertThat(numberOf(map.first())).isEqualTo(expected.firstKey());
    assertThat(numberOf(map.last())).isEqualTo(expected.lastKey());
  }

  @Example
  void deadlinesComeByTimeAndThenByKey() {
    Hosted<Deadlines> task = new Hosted<>(0, owner -> owner.deadlines("d"));
    task.collection.add(5, key(2), key(20));
    task.collection.add(5, key(1), key(10));
    task.collection.add(-3, key(9), key(90));
    task.collection.add(4, key(7), key(70));
    task.collection.add(6, key(3), key(30));
    task.collection.remove(4, key(7));
    task.rebuild();
    assertThat(task.collection.earliest()).isEqualTo(-3);
    List<byte[]> values = new ArrayList<>();
    for (var due = task.collection.poll(5); due != null; due = task.collection.poll(5)) {
      values.add(due.value());
    }
    assertThat(values).containsExactly(key(90), key(10), key(20));
    assertThat(task.collection.earliest()).isEqualTo(6);
  }

  private static @Nullable Long numberOf(PagedMap.@Nullable Item item) {
    return item == null ? null : new ByteReader(item.key()).readLong();
  }
}
