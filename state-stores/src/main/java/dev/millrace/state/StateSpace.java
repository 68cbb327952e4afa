package dev.millrace.state;

import dev.millrace.state.store.ByteStore;

/**
 * All the state of one task: a cache of heap objects over its store. One thread uses it.
 *
 * <p>Keys that begin with a zero byte are not its own: the task keeps its waiting rows there.
 */
@SuppressWarnings("DoNotCallSuggester")
public final class StateSpace implements AutoCloseable {
  public StateSpace(ByteStore store, CacheBudget budget) {}

  /** The part of the space that belongs to the operator with this id. */
  public StateOwner owner(String id) {
    throw new UnsupportedOperationException();
  }

  /**
   * Drops cold objects if the cache is over its budget, writing the dirty ones first. The task
   * calls it between deliveries, so an operator may hold on to objects throughout a step. It is
   * called for every row, and costs one comparison when there is nothing to do.
   */
  public void trim() {}

  /** Writes everything that is dirty to the store. The task calls it once per commit. */
  public void flush() {}

  /** Whether so much is dirty that a commit should come early. */
  public boolean wantsCommit() {
    return false;
  }

  /** Gives the cache's share back to the budget, and writes nothing. */
  @Override
  public void close() {}
}
