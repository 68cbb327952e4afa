package dev.millrace.state;

import static dev.millrace.state.Hosted.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.store.ByteRanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TableTest {
  private static final Codec<long[]> COUNTER =
      Codecs.of((n, out) -> out.writeLong(n[0]), in -> new long[] {in.readLong()}, n -> 24);

  @Property(tries = 40)
  void behavesAsAMap(@ForAll long seed) {
    Random random = new Random(seed);
    Hosted<Table<long[]>> task = Hosted.random(random, owner -> owner.table("t", COUNTER));
    TreeMap<Long, Long> expected = new TreeMap<>();
    int keys = 1 + random.nextInt(1500);
    for (int step = 0; step < 4000; step++) {
      long number = random.nextInt(keys);
      Table<long[]> table = task.collection;
      switch (random.nextInt(4)) {
        case 0 -> {
          table.put(key(number), new long[] {step});
          expected.put(number, (long) step);
        }
        case 1 -> {
          table.editOrAdd(key(number), () -> new long[1])[0]++;
          expected.merge(number, 1L, Long::sum);
        }
        case 2 -> {
          long[] old = table.remove(key(number));
          assertThat(old == null ? null : (Long) old[0]).isEqualTo(expected.remove(number));
        }
        default -> {
          long[] value = table.get(key(number));
          assertThat(value == null ? null : (Long) value[0]).isEqualTo(expected.get(number));
        }
      }
      task.betweenRows(random);
    }
    long from = random.nextInt(keys);
    KeyWalk walk = task.collection.walk(Bytes.EMPTY, key(from));
    List<Long> walked = new ArrayList<>();
    for (byte[] next = walk.next(); next != null; next = walk.next()) {
      walked.add(new ByteReader(next).readLong());
      task.collection.remove(next);
      task.space.trim();
    }
    assertThat(walked).isEqualTo(List.copyOf(expected.tailMap(from).keySet()));
    assertThat(task.storedEntries()).isEqualTo(expected.headMap(from).size());
  }

  @Example
  void whatComesAndGoesBetweenCommitsNeverReachesTheStore() {
    Hosted<Table<Long>> task = new Hosted<>(Hosted.AMPLE, owner -> owner.table("t", Codecs.LONG));
    for (long number = 0; number < 1000; number++) {
      task.collection.put(key(number), number);
      task.collection.remove(key(number - 1));
    }
    task.space.flush();
    assertThat(task.store.writes).isEqualTo(1);
    assertThat(task.store.reads).isZero();
  }

  @Example
  void aRebuiltTableStopsAskingTheStoreOnceItHasReadEverything() {
    Hosted<Table<Long>> task = new Hosted<>(Hosted.AMPLE, owner -> owner.table("t", Codecs.LONG));
    task.collection.put(key(1), 1L);
    task.rebuild();
    assertThat(task.collection.get(key(1))).isEqualTo(1);
    assertThat(task.collection.get(key(2))).isNull();
    assertThat(task.store.reads).isEqualTo(1);
  }

  @Example
  void theCacheStaysWithinItsBudgetAndAsksForCommits() {
    Hosted<Table<Long>> task = new Hosted<>(1 << 20, owner -> owner.table("t", Codecs.LONG));
    long most = 0;
    for (long number = 0; number < 120_000; number++) {
      task.collection.put(key(number), number);
      task.space.trim();
      most = Math.max(most, task.space.heapBytes());
    }
    assertThat(most).isBetween(1L << 19, 1L << 20);
    assertThat(task.space.wantsCommit()).isTrue();
    task.rebuild();
    assertThat(task.space.wantsCommit()).isFalse();
    assertThat(task.collection.get(key(7))).isEqualTo(7);
    assertThat(task.collection.get(key(-7))).isNull();
  }

  @Example
  void aLargeValueIsSplitAndLeavesNoPartBehind() {
    Hosted<Table<byte[]>> task = new Hosted<>(0, owner -> owner.table("t", Codecs.BYTES));
    byte[] large = new byte[3 << 20];
    new Random(1).nextBytes(large);
    task.collection.put(key(1), large);
    task.collection.put(key(2), key(2));
    task.rebuild();
    assertThat(task.store.largestValue).isLessThan(300_000);
    assertThat(task.collection.get(key(1))).isEqualTo(large);

    StoredTable stored = StoredTable.of("test", "t");
    List<byte[]> values = new ArrayList<>();
    try (StoredTable.Cursor cursor =
        stored.read(task.store.scan(stored.from(Bytes.EMPTY), stored.after(Bytes.EMPTY)))) {
      while (cursor.next()) {
        values.add(cursor.value().readBytes());
      }
    }
    assertThat(values).containsExactly(large, key(2));

    task.collection.put(key(1), key(1));
    assertThat(task.storedEntries()).isEqualTo(2);
  }

  @Example
  void stateOfAnotherFormatIsRefused() {
    Hosted<Table<Long>> task = new Hosted<>(0, owner -> owner.table("t", Codecs.LONG));
    task.collection.put(key(1), 1L);
    task.rebuild();
    try (ByteRanges.Cursor cursor = task.store.scan(new byte[] {0}, new byte[] {-1})) {
      assertThat(cursor.next()).isTrue();
      cursor.value()[0] = 9;
    }
    assertThatThrownBy(() -> task.collection.get(key(1))).hasMessageContaining("format version 9");
  }
}
