package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;

/** FIRST and LAST of a group. It keeps only the values that can still reach the offset. */
final class Position implements Mergeable {
  private final Argument value;
  private final boolean fromEnd;
  private final long offset;
  private final History history;
  private final int count;
  private final boolean keepsOnlyOldest;
  private final boolean keepsOnlyNewest;
  private final ByteWriter record = new ByteWriter();

  /** For merging, where rows have no places, and a value is read only to find its end. */
  private final Place unused = new Place();

  private final Row skipped = new Row(1);

  Position(Layout layout, Removal removal, Argument value, boolean fromEnd, long offset) {
    this.value = value;
    this.fromEnd = fromEnd;
    this.offset = offset;
    history = History.of(layout, removal, Place::rank);
    count = layout.word();
    keepsOnlyOldest = !fromEnd && removal == Removal.NEVER;
    keepsOnlyNewest = fromEnd && removal != Removal.ANY_ORDER;
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    group.words[count]++;
    boolean full = history.size(group) > offset;
    if (full && keepsOnlyOldest) {
      return;
    }
    if (full && keepsOnlyNewest) {
      history.remove(group, place);
    }
    boolean present = !inputs.isNull(value.column());
    record.clear();
    record.writeByte(present ? 1 : 0);
    if (present) {
      value.writeValue(inputs, record);
    }
    history.add(group, place, record);
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    // With fewer values than rows, that of the oldest row has gone already.
    if (group.words[count]-- == history.size(group)) {
      history.remove(group, place);
    }
  }

  @Override
  public void merge(Accumulators group, Accumulators newer) {
    group.words[count] += newer.words[count];
    for (long index = 0; index < history.size(newer); index++) {
      if (history.size(group) > offset) {
        if (keepsOnlyOldest) {
          return;
        }
        history.remove(group, unused);
      }
      ByteReader found = history.get(newer, index);
      int start = found.offset();
      if (found.readByte() != 0) {
        value.readValue(found, skipped, 0);
      }
      record.clear();
      record.writeRaw(found.array(), start, found.offset() - start);
      history.add(group, unused, record);
    }
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    return (group, results, column) -> {
      long size = history.size(group);
      if (offset < size) {
        ByteReader found = history.get(group, fromEnd ? size - 1 - offset : offset);
        if (found.readByte() != 0) {
          value.readValue(found, results, column);
        }
      }
    };
  }
}
