package dev.millrace.engine.snapshot;

import dev.millrace.model.Answer;
import dev.millrace.model.Limits;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.query.SnapshotQuery;

/** Runs snapshot queries. */
@SuppressWarnings("DoNotCallSuggester")
public final class Snapshots {
  private Snapshots() {}

  /** Gives the whole answer, with NOW() as {@code now}, or throws {@link SnapshotException}. */
  public static Answer run(
      SnapshotQuery query, Plan plan, CommittedState state, Limits limits, long now) {
    throw new UnsupportedOperationException();
  }
}
