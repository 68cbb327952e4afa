package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.engine.expression.QuietTrigger;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.engine.window.IdKeys;
import dev.millrace.engine.window.Rank;
import dev.millrace.engine.window.Windows;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Window;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a row of a window gives to its group. It is worked out once, as the row arrives, and kept as
 * the row's note: the key, the aggregates' arguments and, only where they matter, the row's rank
 * and its loose values.
 */
final class Contributions {
  private final Groups groups;
  private final Aggregation aggregation;
  private final StateOwner state;
  private final RowCodec codec;
  private final Row inputs;
  private final boolean oldestFirst;
  private final boolean keepsLoose;
  private final boolean rowsReturn;

  /** Only where FIRST or LAST reads the groups of a ranked window. */
  private final @Nullable Rank rank;

  private final ByteWriter key = new ByteWriter();

  Contributions(Operator.Aggregate plan, Groups groups, OperatorContext context) {
    Window window = Windows.of(plan.source());
    this.groups = groups;
    aggregation = groups.aggregation;
    state = context.state();
    codec = new RowCodec(aggregation.inputTypes());
    inputs = new Row(aggregation.inputTypes().size());
    oldestFirst = Windows.losesOldestFirst(window, plan.grouping().keys());
    keepsLoose = groups.loose.isUsed() && Windows.losesRows(window);
    rowsReturn = window.capacity() instanceof Capacity.Ranked && window.lifetime() != null;
    boolean readsEnds =
        plan.grouping().aggregates().stream()
            .map(call -> call.function())
            .anyMatch(each -> each == AggregateFunction.FIRST || each == AggregateFunction.LAST);
    rank =
        readsEnds && window.capacity() instanceof Capacity.Ranked ranked
            ? new Rank(ranked, new QuietTrigger(context.trigger()), context)
            : null;
  }

  /** Writes the note of the scope's row. */
  void write(Scope scope, ByteWriter note) {
    key.clear();
    groups.writeKey(scope, key);
    note.writeCount(key.size());
    note.writeRaw(key.array(), 0, key.size());
    codec.write(groups.inputs(scope), note);
    if (rank != null) {
      note.writeBytes(rank.of(Objects.requireNonNull(scope.source(0))));
    }
    if (keepsLoose && rowsReturn) {
      note.writeBytes(groups.loose.toBytes(scope));
    }
  }

  /** The group of a row that is not in the window. */
  Group groupOf(HeldRow row) {
    ByteReader note = row.note();
    return groups.edit(note, note.readSize());
  }

  /** Adds a row to its group. If it is an arrival, the scope is at that row. */
  Group add(HeldRow row, Scope scope) {
    ByteReader note = row.note();
    Group group = groups.edit(note, note.readSize());
    codec.read(note, inputs);
    if (rank == null) {
      aggregation.add(group.totals, inputs, row.id());
    } else {
      aggregation.add(group.totals, inputs, IdKeys.of(row.id()), worstFirst(note, row));
    }
    if (keepsLoose) {
      keepLoose(group, row, rowsReturn ? note.readBytes() : groups.loose.toBytes(scope));
    }
    return group;
  }

  Group remove(HeldRow row) {
    ByteReader note = row.note();
    Group group = groups.edit(note, note.readSize());
    codec.read(note, inputs);
    if (rank == null) {
      aggregation.remove(group.totals, inputs, row.id());
    } else {
      aggregation.remove(group.totals, inputs, IdKeys.of(row.id()), worstFirst(note, row));
    }
    if (group.looseByAge != null) {
      group.looseByAge.remove(IdKeys.of(row.id()));
    }
    return group;
  }

  private void keepLoose(Group group, HeldRow row, byte[] values) {
    if (oldestFirst) {
      group.newest = values;
    } else {
      PagedMap byAge = group.looseByAge == null ? state.newMap() : group.looseByAge;
      byAge.put(IdKeys.of(row.id()), values);
      group.looseByAge = byAge;
    }
  }

  private static byte[] worstFirst(ByteReader note, HeldRow row) {
    byte[] order = IdKeys.of(note.readBytes(), row.id());
    Bytes.invert(order, 0, order.length);
    return order;
  }
}
