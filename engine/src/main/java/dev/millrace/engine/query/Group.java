package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Accumulators;
import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.model.Row;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** The state of one group. Each form of aggregate query uses the parts that it needs. */
final class Group {
  private static final int HAS_NEWEST = 1;
  private static final int HAS_LOOSE_BY_AGE = 2;
  private static final int HAS_WINDOW = 4;

  final Accumulators totals;

  /** How many rows have come, where no window numbers them. */
  long arrivals;

  /** The {@link LooseValues} of the newest row, where rows leave oldest first. */
  byte @Nullable [] newest;

  /** Those of every row by its id, where the newest may leave before the others. */
  @Nullable PagedMap looseByAge;

  /** The group's own window, where PER is GROUP BY. */
  @Nullable PagedDeque window;

  /** Not stored: the key, once it has been needed, and its values. */
  byte[] key = Bytes.EMPTY;

  @Nullable Row keyValues;

  /** Not stored: what the step under way has done to the group. */
  boolean touched;

  @Nullable Row arrival;
  @Nullable Row arrivalLookups;

  Group(Accumulators totals) {
    this.totals = totals;
  }

  static Codec<Group> codec(Aggregation aggregation, StateOwner state) {
    return Codecs.of(
        (group, out) -> group.write(aggregation, out),
        in -> read(aggregation, state, in),
        group -> group.heapBytes() + aggregation.heapBytes(group.totals),
        group -> group.isEmpty() && group.arrivals == 0);
  }

  /** Whether it has no row that satisfies WHERE. */
  boolean isEmpty() {
    return totals.rows() == 0;
  }

  /** The stored {@link LooseValues} of the newest row, if there is one. */
  @Nullable ByteReader newest() {
    if (isEmpty()) {
      return null;
    }
    byte[] values = looseByAge == null ? newest : looseByAge.last().value();
    return values == null ? null : new ByteReader(values);
  }

  private long heapBytes() {
    return 72L
        + key.length
        + (keyValues == null ? 0 : keyValues.heapBytes())
        + (newest == null ? 0 : 16 + newest.length)
        + (looseByAge == null ? 0 : looseByAge.heapBytes())
        + (window == null ? 0 : window.heapBytes());
  }

  private void write(Aggregation aggregation, ByteWriter out) {
    aggregation.write(totals, out);
    out.writeCount(arrivals);
    out.writeByte(
        (newest == null ? 0 : HAS_NEWEST)
            | (looseByAge == null ? 0 : HAS_LOOSE_BY_AGE)
            | (window == null ? 0 : HAS_WINDOW));
    if (newest != null) {
      out.writeBytes(newest);
    }
    if (looseByAge != null) {
      looseByAge.write(out);
    }
    if (window != null) {
      window.write(out);
    }
  }

  private static Group read(Aggregation aggregation, StateOwner state, ByteReader in) {
    Group group = new Group(aggregation.read(in));
    group.arrivals = in.readCount();
    int parts = in.readByte();
    group.newest = (parts & HAS_NEWEST) == 0 ? null : in.readBytes();
    group.looseByAge = (parts & HAS_LOOSE_BY_AGE) == 0 ? null : state.readMap(in);
    group.window = (parts & HAS_WINDOW) == 0 ? null : state.readDeque(in);
    return group;
  }
}
