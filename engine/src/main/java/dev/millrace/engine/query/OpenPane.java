package dev.millrace.engine.query;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.bytes.ByteReader;
import java.util.function.Consumer;

/** The groups of the pane that rows now fall into. A tumbling slice is one pane. */
final class OpenPane {
  private final Groups groups;
  private final PeriodGroups open;

  /** Where a row from a partial slice has the totals that it stands for; else past any row. */
  private final int totalsColumn;

  OpenPane(Operator.Slice plan, Groups groups, OperatorContext context) {
    this.groups = groups;
    open = new PeriodGroups(groups);
    totalsColumn =
        plan.role() == Operator.Slice.Role.MERGING
            ? context.schema(plan.sources().get(0).channel()).size() - 1
            : Integer.MAX_VALUE;
  }

  void moveTo(long end) {
    open.moveTo(end);
  }

  /** Adds the row that the scope is at. */
  void add(Row row, Scope scope) {
    add(groupOf(scope), row, scope);
  }

  Group groupOf(Scope scope) {
    return open.edit(scope);
  }

  void add(Group group, Row row, Scope scope) {
    // A partial slice in this task passes its rows on as they are, without the column.
    if (totalsColumn < row.width() && !row.isNull(totalsColumn)) {
      ByteReader totals = new ByteReader(row.getBlob(totalsColumn));
      groups.aggregation.merge(group.totals, groups.aggregation.read(totals));
      return;
    }
    groups.accumulate(group, scope);
    if (groups.loose.isUsed()) {
      group.newest = groups.loose.toBytes(scope);
    }
  }

  /** As {@link PeriodGroups#drain}. */
  boolean drain(Consumer<Group> action) {
    return open.drain(action);
  }
}
