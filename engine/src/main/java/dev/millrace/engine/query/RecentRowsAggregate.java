package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;

/**
 * Aggregates over KEEP n ROWS where PER is GROUP BY. Each group holds its own window, of the
 * aggregates' arguments alone, so a row costs one key and one lookup, and a group is one entry.
 */
final class RecentRowsAggregate implements RunningOperator {
  /** How a record of the window begins. A row that fails WHERE only takes up a place. */
  private static final int FILTERED = 0;

  private static final int COUNTED = 1;

  private final long capacity;
  private final StateOwner state;
  private final Scope scope;
  private final Scope ofNewest;
  private final Condition where;
  private final Groups groups;
  private final boolean keepsNewest;
  private final RowCodec inputs;
  private final Row leaving;
  private final ByteWriter record = new ByteWriter();

  RecentRowsAggregate(Operator.Aggregate plan, long capacity, OperatorContext context) {
    this.capacity = capacity;
    state = context.state();
    scope = context.newScope(1);
    scope.setArea(Area.LOOKUP, new Row(0));
    ofNewest = context.newScope(1);
    where = context.compiler().condition(plan.where());
    groups = new Groups(plan, plan.grouping(), Removal.OLDEST_FIRST, Phase.TIMER, context);
    keepsNewest = plan.where() != null && groups.loose.isUsed();
    inputs = new RowCodec(groups.aggregation.inputTypes());
    leaving = new Row(groups.aggregation.inputTypes().size());
  }

  @Override
  public void accept(int port, Row row) {
    scope.setSource(0, row);
    Group group = groups.edit(Bytes.EMPTY, scope);
    PagedDeque window = group.window;
    if (window == null) {
      window = state.newDeque();
      group.window = window;
    }
    boolean lostRow = window.size() == capacity && evict(group, window);
    boolean counts = where.holds(scope);
    record.clear();
    record.writeByte(counts ? COUNTED : FILTERED);
    if (counts) {
      Row arguments = groups.inputs(scope);
      groups.aggregation.add(group.totals, arguments, group.arrivals);
      inputs.write(arguments, record);
      group.newest = keepsNewest ? groups.loose.toBytes(scope) : null;
    }
    window.addLast(record);
    group.arrivals++;
    if (counts) {
      groups.publishOnly(group, scope, true);
    } else if (lostRow) {
      groups.loose.read(group.newest(), ofNewest);
      groups.publishOnly(group, ofNewest, false);
    }
  }

  /** Removes the oldest row, and says whether that touches the group. */
  private boolean evict(Group group, PagedDeque window) {
    ByteReader oldest = window.first();
    boolean counted = oldest.readByte() == COUNTED;
    if (counted) {
      inputs.read(oldest, leaving);
      groups.aggregation.remove(group.totals, leaving, group.arrivals - capacity);
    }
    window.removeFirst();
    return counted;
  }
}
