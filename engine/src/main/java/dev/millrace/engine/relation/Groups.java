package dev.millrace.engine.relation;

import dev.millrace.engine.aggregate.Accumulators;
import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.query.Grouping;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** GROUP BY, aggregates and HAVING over a finite set of joined rows, one set after another. */
public final class Groups {
  /** Takes each result of a group, whose slots and last row are in place. */
  public interface Reader {
    void group(boolean satisfiesHaving);
  }

  private record Group(Accumulators accumulators, JoinedRow.Copy last) {}

  private static final Set<AggregateFunction> ORDERED =
      EnumSet.of(
          AggregateFunction.FIRST,
          AggregateFunction.LAST,
          AggregateFunction.MIN_BY,
          AggregateFunction.MAX_BY,
          AggregateFunction.STRING_AGG,
          AggregateFunction.PLUG_IN,
          AggregateFunction.DEFINED);

  private final JoinedRow joined;
  private final GroupKeys keys;
  private final Aggregation aggregation;
  private final Condition having;
  private final Row values;
  private final NavigableMap<byte[], Group> groups = new TreeMap<>(Arrays::compareUnsigned);
  private final boolean dependsOnOrder;
  private long added;

  public Groups(Grouping grouping, JoinedRow joined, ExpressionCompiler compiler) {
    this.joined = joined;
    keys = new GroupKeys(grouping.keys(), compiler);
    aggregation = Aggregation.onHeap(grouping.aggregates(), compiler, joined.scope().trigger());
    dependsOnOrder =
        grouping.aggregates().stream().anyMatch(call -> ORDERED.contains(call.function()));
    having = compiler.condition(grouping.having());
    values = new Row(grouping.aggregates().size());
  }

  /** Whether an aggregate can tell if the rows are not added oldest first. */
  public boolean dependsOnOrder() {
    return dependsOnOrder;
  }

  public int size() {
    return groups.size();
  }

  /** Adds the joined row that is in place. */
  public void add() {
    Group group = open(keys.of(joined.scope()));
    joined.copyInto(group.last());
    aggregation.add(group.accumulators(), aggregation.inputs(joined.scope()), added++);
  }

  /** Makes the one group of a query without GROUP BY, which SQL has even over no rows. */
  public void addEmptyGroup() {
    joined.padBefore(joined.sourceCount());
    open(Bytes.EMPTY);
  }

  /** Hands over the groups by ascending key, and forgets them. */
  public void drain(Reader reader) {
    Scope scope = joined.scope();
    scope.setArea(Area.AGGREGATE, values);
    while (!groups.isEmpty()) {
      Map.Entry<byte[], Group> entry = groups.pollFirstEntry();
      Group group = entry.getValue();
      joined.restore(group.last());
      scope.setArea(Area.KEY, keys.values(entry.getKey()));
      boolean more = aggregation.results(group.accumulators(), values);
      aggregation.clear(group.accumulators());
      for (; more; more = aggregation.nextResults(values)) {
        reader.group(having.holds(scope));
      }
    }
  }

  private Group open(byte[] key) {
    Group group = groups.get(key);
    if (group == null) {
      group = new Group(aggregation.newGroup(), joined.copy());
      groups.put(key, group);
    }
    return group;
  }
}
