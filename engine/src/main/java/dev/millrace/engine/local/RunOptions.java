package dev.millrace.engine.local;

import dev.millrace.engine.database.Databases;
import dev.millrace.model.Limits;
import dev.millrace.state.store.ByteStore;
import dev.millrace.state.store.MemoryStore;
import java.util.function.Supplier;

/**
 * How a run is hosted. Nothing here changes what it publishes.
 *
 * @param shuffled tasks take turns, budgets, commits and quiet spells at random, from the seed; and
 *     no input is read until the run is asked to {@link LocalRun#settle}
 * @param stores makes one store for each task; the caller closes them
 * @param cacheBytes the heap for cached state
 */
public record RunOptions(
    long seed,
    boolean shuffled,
    Restarts restarts,
    Supplier<? extends ByteStore> stores,
    long cacheBytes,
    Limits limits,
    Databases databases) {
  /** Straight through, in memory. */
  public static final RunOptions PLAIN =
      new RunOptions(
          0, false, Restarts.NEVER, MemoryStore::new, 256 << 20, Limits.DEFAULT, Databases.NONE);

  /** When a task is thrown away and rebuilt from its store. */
  public enum Restarts {
    NEVER,
    /** After some of its turns, in a shuffled run. */
    SOMETIMES,
    /** After each record, each delivery and each piece of a timer. */
    ALWAYS
  }

  public RunOptions shuffledBy(long newSeed) {
    return new RunOptions(newSeed, true, restarts, stores, cacheBytes, limits, databases);
  }

  public RunOptions restarting(Restarts when) {
    return new RunOptions(seed, shuffled, when, stores, cacheBytes, limits, databases);
  }

  public RunOptions storedIn(Supplier<? extends ByteStore> newStores, long newCacheBytes) {
    return new RunOptions(seed, shuffled, restarts, newStores, newCacheBytes, limits, databases);
  }

  public RunOptions limitedBy(Limits newLimits) {
    return new RunOptions(seed, shuffled, restarts, stores, cacheBytes, newLimits, databases);
  }

  public RunOptions asking(Databases services) {
    return new RunOptions(seed, shuffled, restarts, stores, cacheBytes, limits, services);
  }
}
