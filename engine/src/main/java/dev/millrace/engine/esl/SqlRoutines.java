package dev.millrace.engine.esl;

import dev.millrace.engine.database.Databases;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Routines;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.RoutineUse;
import dev.millrace.state.StateOwner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The routines of a program in one task or snapshot query, and the call that is under way. */
public final class SqlRoutines implements Routines {
  private record Key(String name, SqlRoutine.Kind kind) {}

  private final Map<Key, Body> bodies = new HashMap<>();
  private final Databases databases;

  private SqlRoutines(List<SqlRoutine> routines, ExpressionCompiler compiler) {
    databases = compiler.databases();
    Call call = new Call(compiler.budget(), compiler.limits());
    for (SqlRoutine routine : routines) {
      bodies.put(new Key(routine.name(), routine.kind()), new Body(routine, compiler, call));
    }
  }

  /** Lets the compiler's queries use the routines, and gives the compiler back. */
  public static ExpressionCompiler install(List<SqlRoutine> routines, ExpressionCompiler compiler) {
    compiler.setRoutines(new SqlRoutines(routines, compiler));
    return compiler;
  }

  @Override
  public Aggregate aggregate(RoutineUse use, boolean rowsLeave, StateOwner state, Trigger trigger) {
    SqlRoutine.Kind kind =
        use.incremental() ? SqlRoutine.Kind.WINDOW_AGGREGATE : SqlRoutine.Kind.AGGREGATE;
    return new SqlAggregate(body(use.name(), kind), use.over(), rowsLeave, state, trigger);
  }

  @Override
  public TableFunction tableFunction(String name, Trigger trigger) {
    return new SqlTableFunction(body(name, SqlRoutine.Kind.TABLE_FUNCTION), trigger);
  }

  private Body body(String name, SqlRoutine.Kind kind) {
    Body body = Objects.requireNonNull(bodies.get(new Key(name, kind)), name);
    body.routine.services().forEach(databases::willAsk);
    return body;
  }
}
