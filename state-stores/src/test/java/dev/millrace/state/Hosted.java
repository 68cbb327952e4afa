package dev.millrace.state;

import dev.millrace.state.bytes.ByteWriter;
import java.util.Random;
import java.util.function.Function;

/** A collection in a task that trims, commits and is rebuilt. */
final class Hosted<T> {
  static final long AMPLE = 1L << 30;

  final CountingStore store = new CountingStore();
  private final CacheBudget budget;
  private final Function<StateOwner, T> make;
  StateSpace space;
  T collection;

  Hosted(long cacheBytes, Function<StateOwner, T> make) {
    this.budget = new CacheBudget(cacheBytes);
    this.make = make;
    space = new StateSpace(store, budget);
    collection = make.apply(space.owner("test"));
  }

  /** With a cache that holds nothing, a little or everything. */
  static <T> Hosted<T> random(Random random, Function<StateOwner, T> make) {
    long[] sizes = {0, 20_000, AMPLE, AMPLE};
    return new Hosted<>(sizes[random.nextInt(sizes.length)], make);
  }

  static byte[] key(long number) {
    ByteWriter out = new ByteWriter();
    out.writeLong(number);
    return out.toBytes();
  }

  /** What may happen between two deliveries. */
  void betweenRows(Random random) {
    int event = random.nextInt(400);
    if (event == 0) {
      rebuild();
    } else if (event < 4) {
      space.flush();
    } else if (event < 40) {
      space.trim();
    }
  }

  void rebuild() {
    space.flush();
    space.close();
    space = new StateSpace(store, budget);
    collection = make.apply(space.owner("test"));
  }

  int storedEntries() {
    space.flush();
    return store.entries.size();
  }
}
