package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** The open slice of each group, where groups have slices of their own: sessions, and rows. */
final class OwnSlices {
  /** With no grouping, all rows are one group that is never published as such. */
  final Groups groups;

  final boolean grouped;

  /** Whether rows are kept until their slice is complete, rather than added up as they come. */
  final boolean storesRows;

  /** What is kept of such a row. */
  final LooseValues storedValues;

  private final StateOwner state;
  private final Table<Open> table;
  private final Supplier<Open> newSlice;
  private final ByteWriter key = new ByteWriter();

  /** One group's slice. */
  static final class Open {
    final Group group;

    /** The timestamps of its first and last rows. */
    long first;

    long last;

    /** How many rows it has; below zero, how many to skip before the next slice. */
    long count;

    private Open(Group group) {
      this.group = group;
    }
  }

  OwnSlices(Operator.Slice plan, Removal removal, OperatorContext context) {
    state = context.state();
    grouped = plan.grouping() != null;
    storesRows = plan.storesRowsOfGroups();
    Grouping grouping =
        Objects.requireNonNullElse(plan.grouping(), new Grouping(List.of(), List.of(), null));
    groups = new Groups(plan, grouping, removal, Phase.CLOSE, context);
    storedValues = new LooseValues(plan, plan.expressions().toList(), context);
    table = state.table("o", codec(Group.codec(groups.aggregation, state)));
    newSlice = () -> new Open(new Group(groups.aggregation.newGroup()));
  }

  /** The slice of the scope's row, to be changed. */
  Open edit(Scope scope) {
    key.clear();
    groups.writeKey(scope, key);
    Open slice = table.editOrAdd(key, newSlice);
    if (slice.group.key.length != key.size()) {
      slice.group.key = key.toBytes();
    }
    return slice;
  }

  Open edit(byte[] groupKey) {
    Open slice = Objects.requireNonNull(table.edit(groupKey));
    slice.group.key = groupKey;
    return slice;
  }

  /** The records that a slice keeps of its rows, oldest first. */
  PagedDeque records(Open slice) {
    PagedDeque records = slice.group.window;
    if (records == null) {
      records = state.newDeque();
      slice.group.window = records;
    }
    return records;
  }

  /** Takes all rows out of a slice. */
  void empty(Open slice) {
    groups.aggregation.clear(slice.group.totals);
    if (slice.group.window != null) {
      slice.group.window.clear();
    }
  }

  void remove(Open slice) {
    empty(slice);
    table.remove(slice.group.key);
  }

  private static Codec<Open> codec(Codec<Group> groups) {
    return Codecs.of(
        (slice, out) -> {
          groups.write(slice.group, out);
          out.writeSigned(slice.first);
          out.writeSigned(slice.last - slice.first);
          out.writeSigned(slice.count);
        },
        in -> {
          Open slice = new Open(groups.read(in));
          slice.first = in.readSigned();
          slice.last = slice.first + in.readSigned();
          slice.count = in.readSigned();
          return slice;
        },
        slice -> 40 + groups.heapBytes(slice.group));
  }
}
