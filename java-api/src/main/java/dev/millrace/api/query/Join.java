package dev.millrace.api.query;

/**
 * A join that has a condition, and waits for its window. Its columns are named as a {@link
 * Match}'s.
 */
public final class Join {
  private final Pairing pairing;

  Join(Pairing pairing) {
    this.pairing = pairing;
  }

  /** A join that has no condition yet. */
  public static final class Start {
    private final Join join;

    Start(Join join) {
      this.join = join;
    }

    /** The value of the first query that must equal one of the second. */
    public Key<Join> where(Value own) {
      return join.where(own);
    }

    /** Any condition on both sides. */
    public Join on(Condition condition) {
      return join.on(condition);
    }
  }

  /** One more equality. */
  public Key<Join> where(Value own) {
    return new Key<>(other -> new Join(pairing.tied(own, other)));
  }

  /** One more condition on both sides. */
  public Join on(Condition condition) {
    return new Join(pairing.on(condition));
  }

  /** Joins the rows of each slice, and publishes as it closes. */
  public Query window(TimeWindow window) {
    return new Match(pairing).window(window);
  }

  /** Joins each row of the first query, as it arrives, to what is kept of the second. */
  public Query keep(Keep second) {
    return new Query(new Step.KeptPairs(pairing, "", " " + second));
  }

  /** Joins each row of either query, as it arrives, to what is kept of the other. */
  public Query keep(Keep first, Keep second) {
    return new Query(new Step.KeptPairs(pairing, " " + first, " " + second));
  }
}
