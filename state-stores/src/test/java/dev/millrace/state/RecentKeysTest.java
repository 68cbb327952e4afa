package dev.millrace.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RecentKeysTest {
  private static final Codec<long[]> COUNTER =
      Codecs.of((n, out) -> out.writeLong(n[0]), in -> new long[] {in.readLong()}, n -> 24);

  private record Both(Table<long[]> table, RecentKeys<long[]> recent) {
    static Both of(StateOwner owner) {
      Table<long[]> table = owner.table("t", COUNTER);
      return new Both(table, table.recentKeys());
    }
  }

  @Property(tries = 60)
  void findsWhatTheTableHasThroughEvictionsAndRebuilds(@ForAll long seed, @ForAll boolean text) {
    Random random = new Random(seed);
    Type type = text ? Type.STRING : Type.LONG;
    Hosted<Both> task = Hosted.random(random, Both::of);
    Map<Object, Long> expected = new HashMap<>();
    int keys = 1 + random.nextInt(1 << random.nextInt(11));
    for (int step = 0; step < 4000; step++) {
      int number = random.nextInt(keys + 1);
      Object value = number == keys ? null : text ? colliding(number) : (Object) (long) number;
      Row row = rowOf(type, value);
      ByteWriter key = keyOf(row, type);
      RecentKeys<long[]> recent = task.collection.recent();
      switch (random.nextInt(6)) {
        case 0 -> {
          task.collection.table().remove(key);
          expected.remove(value);
        }
        case 1 -> {
          long[] found = recent.get(row, 0);
          found = found != null ? found : recent.get(row, 0, key);
          assertThat(found == null ? null : (Long) found[0]).isEqualTo(expected.get(value));
        }
        case 2 -> {
          long[] found = recent.edit(row, 0, key);
          assertThat(found == null ? null : (Long) (found[0] += 2))
              .isEqualTo(expected.computeIfPresent(value, (same, count) -> count + 2));
        }
        default -> {
          long[] found = recent.edit(row, 0);
          found = found != null ? found : recent.editOrAdd(row, 0, key, () -> new long[1]);
          assertThat(++found[0]).isEqualTo(expected.merge(value, 1L, Long::sum));
        }
      }
      task.betweenRows(random);
    }
    task.rebuild();
    expected.forEach(
        (value, count) ->
            assertThat(task.collection.table().get(keyOf(rowOf(type, value), type)))
                .containsExactly(count));
  }

  @Example
  void growsUntilItKnowsMostOfAThousandKeys() {
    RecentKeys<long[]> recent = new Hosted<>(Hosted.AMPLE, Both::of).collection.recent();
    int known = 0;
    for (int step = 0; step < 10_000; step++) {
      Row row = rowOf(Type.STRING, "key" + step % 1000);
      if (recent.edit(row, 0) == null) {
        recent.editOrAdd(row, 0, keyOf(row, Type.STRING), () -> new long[1]);
      } else if (step >= 9000) {
        known++;
      }
    }
    assertThat(known).isGreaterThan(900);
  }

  /** "Aa" and "BB" have one hash code, and the empty string has that of NULL. */
  private static String colliding(int number) {
    return number == 0
        ? ""
        : number / 4 + ((number & 1) == 0 ? "Aa" : "BB") + ((number & 2) == 0 ? "Aa" : "BB");
  }

  private static Row rowOf(Type type, Object value) {
    Row row = new Row(1);
    row.setBoxed(0, type, value);
    return row;
  }

  private static ByteWriter keyOf(Row row, Type type) {
    ByteWriter key = new ByteWriter();
    KeyCodec.write(row, 0, type, key);
    return key;
  }
}
