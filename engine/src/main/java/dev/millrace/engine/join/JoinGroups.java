package dev.millrace.engine.join;

import dev.millrace.engine.aggregate.Accumulators;
import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.relation.GroupKeys;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.state.Table;
import java.util.List;
import java.util.Objects;

/**
 * The groups of a whole join, and the results of those that a step changed. In a query without
 * aggregates it only counts their rows, to tell OUTPUT ALL when one has emptied.
 */
final class JoinGroups {
  private final boolean makesResults;
  private final GroupKeys keys;
  private final Aggregation aggregation;
  private final Condition having;
  private final Table<Accumulators> groups;
  private final TouchedGroups touched;
  private final Publisher publisher;
  private final Scope scope;
  private final Row values;

  JoinGroups(Operator.Join plan, Publisher publisher, OperatorContext context) {
    Grouping grouping = JoinExpressions.grouping(plan);
    makesResults = plan.grouping() != null;
    keys = new GroupKeys(grouping.keys(), context.compiler());
    aggregation = new Aggregation(grouping.aggregates(), Removal.ANY_ORDER, context);
    having = context.compiler().condition(grouping.having());
    groups = context.state().table("g", aggregation);
    touched = new TouchedGroups(context.state().map("touched"));
    this.publisher = publisher;
    values = new Row(grouping.aggregates().size());
    scope = context.newScope(plan.sources().size());
    scope.setArea(Area.AGGREGATE, values);
  }

  List<Type> inputTypes() {
    return aggregation.inputTypes();
  }

  Contribution contributionOf(JoinedRow joined) {
    return new Contribution(
        joined.identity(), keys.of(joined.scope()), aggregation.inputs(joined.scope()));
  }

  void add(Contribution row, boolean arrival) {
    Accumulators group = groups.edit(row.group());
    if (group == null) {
      group = aggregation.newGroup();
      groups.put(row.group(), group);
    }
    aggregation.add(group, row.inputs(), row.identity(), row.identity());
    touched.toggle(row, arrival);
  }

  void remove(Contribution row) {
    Accumulators group = Objects.requireNonNull(groups.edit(row.group()));
    aggregation.remove(group, row.inputs(), row.identity(), row.identity());
    touched.toggle(row, false);
  }

  /** Hands the publisher the results of a delivered row's step. */
  void addResults() {
    touched.drain((key, arrival) -> finish(key, () -> publisher.add(scope, arrival)));
  }

  /** Makes what a timer's step has touched so far outlive a rebuild. */
  void storeTouched() {
    touched.store();
  }

  /** Publishes a piece of the results of a timer's step, and says whether that was the last. */
  boolean publishStored(boolean silent) {
    for (int i = 0; i < RunningWindow.PIECE; i++) {
      byte[] key = touched.takeStored();
      if (key == null) {
        return true;
      }
      finish(key, silent ? () -> {} : () -> publisher.publishDue(scope, aggregation.order(key)));
    }
    return false;
  }

  private void finish(byte[] key, Runnable result) {
    Accumulators stored = groups.get(key);
    Accumulators group = stored == null ? aggregation.newGroup() : stored;
    boolean ends = group.rows() == 0;
    if (makesResults) {
      scope.setArea(Area.KEY, keys.values(key));
      boolean more = aggregation.results(group, values);
      boolean fails = more;
      for (; more; more = aggregation.nextResults(values)) {
        if (having.holds(scope)) {
          fails = false;
          result.run();
        }
      }
      ends |= fails;
    }
    if (ends) {
      publisher.endGroup(key);
    }
  }
}
