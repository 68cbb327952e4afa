package dev.millrace.engine.esl;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.esl.Change;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.esl.Subquery;
import dev.millrace.model.expression.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One compiled copy of a routine's body, and what its statements share while it runs. */
final class Frame {
  final SqlRoutine routine;
  final TableShape[] shapes;
  final Call call;
  final ExpressionCompiler compiler;
  final Row locals;
  final Journal journal = new Journal();

  /** The tables of the group that it is running for. */
  LocalRows[] tables = {};

  List<Row> returned = List.of();

  /** Counts statements. The tables stay still for as long as this does. */
  long statement;

  private final Map<String, Subquery> subqueries = new HashMap<>();
  private final Map<String, RunningSubquery> compiled = new HashMap<>();
  private final Scope scope;
  private final Projection entering;
  private final Row entered;
  private final Runnable[] setup;
  private final Runnable[] initialize;
  private final Runnable[] iterate;
  private final Runnable[] expire;
  private final Runnable[] terminate;
  private final int firstParameter;
  private final int sqlCode;

  Frame(SqlRoutine routine, TableShape[] shapes, ExpressionCompiler outer, Call call) {
    this.routine = routine;
    this.shapes = shapes;
    this.call = call;
    firstParameter = routine.firstParameter();
    sqlCode = routine.sqlCodeSlot();
    locals = new Row(sqlCode + 1);
    for (Subquery subquery : routine.subqueries()) {
      subqueries.put(Subquery.nameOf(subqueries.size()), subquery);
    }
    compiler = outer.forBody(this::subquery);
    scope = newScope(0, new Row(0));
    entering = outer.projection(routine.entering());
    entered = new Row(routine.entering().size());
    SqlRoutine.Blocks blocks = routine.blocks();
    setup = compile(blocks.setup());
    initialize = compile(blocks.initialize());
    iterate = blocks.iterate().equals(blocks.initialize()) ? initialize : compile(blocks.iterate());
    expire = compile(blocks.expire());
    terminate = compile(blocks.terminate());
  }

  /** A scope for one query, whose cells are what it reads of the queries around it. */
  Scope newScope(int sources, Row cells) {
    Scope made = new Scope(call, sources);
    made.setArea(Expression.Area.LOCAL, locals);
    made.setArea(Expression.Area.CELL, cells);
    return made;
  }

  void step() {
    call.budget.spend(1);
  }

  /** Sets SQLCODE. */
  void affected(boolean anyRow) {
    locals.setLong(sqlCode, anyRow ? 0 : 1);
  }

  Row entering(Row arguments) {
    take(arguments);
    entering.fill(scope, entered, 0);
    return entered;
  }

  void run(Body.Block block, LocalRows[] ofGroup, Row arguments, List<Row> into) {
    tables = ofGroup;
    returned = into;
    take(arguments);
    if (block == Body.Block.INITIALIZE) {
      run(setup);
    }
    run(
        switch (block) {
          case INITIALIZE -> initialize;
          case ITERATE -> iterate;
          case EXPIRE -> expire;
          case TERMINATE -> terminate;
        });
  }

  private void take(Row arguments) {
    for (int slot = firstParameter; slot < sqlCode; slot++) {
      locals.copy(slot, arguments, slot - firstParameter);
    }
  }

  private void run(Runnable[] statements) {
    affected(false);
    call.budget.spend(statements.length);
    for (Runnable each : statements) {
      statement++;
      each.run();
    }
  }

  private Runnable[] compile(List<Change> block) {
    Changes changes = new Changes(this);
    return block.stream().map(change -> change.accept(changes)).toArray(Runnable[]::new);
  }

  @Nullable RunningSubquery subquery(String name) {
    Subquery subquery = subqueries.get(name);
    if (subquery != null && !compiled.containsKey(name)) {
      compiled.put(name, new RunningSubquery(subquery, this));
    }
    return compiled.get(name);
  }
}
