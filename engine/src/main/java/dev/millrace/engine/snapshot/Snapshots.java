package dev.millrace.engine.snapshot;

import dev.millrace.engine.database.DatabaseException;
import dev.millrace.engine.database.Databases;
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
      SnapshotQuery query,
      Plan plan,
      CommittedState state,
      Limits limits,
      Databases databases,
      long now) {
    ExpressionCompiler compiler =
        SqlRoutines.install(
            plan.program().routines(),
            new ExpressionCompiler(plan.program().functions(), limits, databases));
    try (Reads reads = new Reads(state)) {
      Session session = new Session(plan, reads, compiler, new Allowance(limits, now));
      return new Answer(query.schema(), new PreparedQuery(query, session).run());
    } catch (DatabaseException e) {
      throw new SnapshotException(String.valueOf(e.getMessage()), false);
    }
  }
}
