package dev.millrace.api.query;

import java.time.Duration;

/**
 * A pattern of two queries, which waits for its window. A pair has the columns of both; those whose
 * names clash get their side's name in front, as in {@code cars_id}.
 */
public final class Match {
  private final Pairing pairing;

  Match(Pairing pairing) {
    this.pairing = pairing;
  }

  /** Only rows in which this value of the first query equals one of the second. Repeatable. */
  public Key<Match> where(Value own) {
    return new Key<>(other -> new Match(pairing.tied(own, other)));
  }

  /** Only rows for which a condition on both sides is true. Repeatable. */
  public Match on(Condition condition) {
    return new Match(pairing.on(condition));
  }

  /** Looks in each slice, and publishes as it closes. */
  public Query window(TimeWindow window) {
    return new Query(new PairsInSlices(pairing, window));
  }

  /**
   * Looks wherever the last row is less than this after the first, and publishes at once. For
   * {@code not}, it waits this long after each row.
   */
  public Query within(Duration length) {
    return new Query(new PairsWithin(pairing, length));
  }
}
