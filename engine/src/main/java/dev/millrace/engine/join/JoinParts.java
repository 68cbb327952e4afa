package dev.millrace.engine.join;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.relation.Finders;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Joins;
import dev.millrace.model.plan.Operator;
import java.util.List;
import java.util.function.IntFunction;

/** What every running join has: its sources, and the searches that put their rows together. */
record JoinParts(List<JoinSource> sources, JoinedRow joined, Finders finders, JoinTrigger trigger) {
  static JoinParts of(
      Operator.Join plan, IntFunction<WindowListener> listeners, OperatorContext context) {
    JoinTrigger trigger = new JoinTrigger(context.trigger());
    Row slots = new Row(plan.lookups().size());
    JoinSource[] sources = new JoinSource[plan.sources().size()];
    for (int i = 0; i < sources.length; i++) {
      sources[i] = new JoinSource(plan, i, slots, listeners.apply(i), trigger, context);
    }
    Scope scope = new Scope(trigger, sources.length);
    scope.setArea(Area.CELL, context.newScope(0).area(Area.CELL));
    scope.setArea(Area.LOOKUP, slots);
    JoinedRow joined =
        new JoinedRow(scope, sources.length, (source, row) -> sources[source].lookUp(row));
    Finders finders =
        new Finders(
            Joins.conditions(plan),
            plan.probes(),
            (source, key) -> sources[source].cursor(key),
            joined,
            context.compiler());
    return new JoinParts(List.of(sources), joined, finders, trigger);
  }
}
