package dev.millrace.engine.snapshot;

import dev.millrace.engine.esl.SqlRoutines;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.model.Answer;
import dev.millrace.model.Limits;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.query.SnapshotQuery;

/** Runs snapshot queries. */
public final class Snapshots {
  private Snapshots() {}

  /** Gives the whole answer, with NOW() as {@code now}, or throws {@link SnapshotException}. */
  public static Answer run(
      SnapshotQuery query, Plan plan, CommittedState state, Limits limits, long now) {
    ExpressionCompiler compiler =
        SqlRoutines.install(
            plan.program().routines(), new ExpressionCompiler(plan.program().functions(), limits));
    try (Reads reads = new Reads(state)) {
      Session session = new Session(plan, reads, compiler, new Allowance(limits, now));
      return new Answer(query.schema(), new PreparedQuery(query, session).run());
    }
  }
}
