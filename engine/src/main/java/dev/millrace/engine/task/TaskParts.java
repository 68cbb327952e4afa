package dev.millrace.engine.task;

import dev.millrace.engine.esl.SqlRoutines;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.order.TaskRecords;
import dev.millrace.state.StateSpace;
import java.util.HashMap;
import java.util.Map;

/** What all the operators of one task share. */
record TaskParts(
    TaskSetup setup,
    ProgramIndex program,
    StateSpace state,
    TaskRecords records,
    Counts counts,
    Course course,
    Timers timers,
    TaskDatabases databases,
    ExpressionCompiler compiler,
    Map<String, Object> shared) {
  static TaskParts of(TaskSetup setup) {
    TaskRecords records = new TaskRecords(setup.store(), setup.plan().revision());
    Course course = new Course();
    TaskDatabases databases = new TaskDatabases(setup.databases(), course);
    return new TaskParts(
        setup,
        new ProgramIndex(setup.plan().program()),
        new StateSpace(setup.store(), setup.cache()),
        records,
        new Counts(records),
        course,
        new Timers(setup.handover().cut()),
        databases,
        SqlRoutines.install(
            setup.plan().program().routines(),
            new ExpressionCompiler(setup.plan().program().functions(), setup.limits(), databases)),
        new HashMap<>());
  }
}
