package dev.millrace.engine.aggregate;

import dev.millrace.state.PagedDeque;
import dev.millrace.state.PagedMap;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.function.Consumer;
import java.util.function.Function;

/** A record for each row of a group, in order. */
interface History {
  /** The order matters only where rows come and go in any order. */
  static History of(Layout layout, Removal removal, Function<Place, byte[]> order) {
    return removal == Removal.ANY_ORDER
        ? new Sorted(layout.map(), order)
        : new Queued(layout.deque());
  }

  void add(Accumulators group, Place place, ByteWriter record);

  void remove(Accumulators group, Place place);

  /** Whether a row that has just been added is after all the others. */
  boolean isNewest(Accumulators group, Place place);

  long size(Accumulators group);

  ByteReader get(Accumulators group, long index);

  void forEach(Accumulators group, Consumer<ByteReader> action);

  /** For rows that leave oldest first, if at all. */
  record Queued(Layout.Part<PagedDeque> records) implements History {
    @Override
    public void add(Accumulators group, Place place, ByteWriter record) {
      records.open(group).addLast(record);
    }

    @Override
    public void remove(Accumulators group, Place place) {
      records.open(group).removeFirst();
    }

    @Override
    public boolean isNewest(Accumulators group, Place place) {
      return true;
    }

    @Override
    public long size(Accumulators group) {
      return records.open(group).size();
    }

    @Override
    public ByteReader get(Accumulators group, long index) {
      return records.open(group).get(index);
    }

    @Override
    public void forEach(Accumulators group, Consumer<ByteReader> action) {
      PagedDeque deque = records.open(group);
      for (long i = 0; i < deque.size(); i++) {
        action.accept(deque.get(i));
      }
    }
  }

  /** For rows that come and go in any order. */
  record Sorted(Layout.Part<PagedMap> records, Function<Place, byte[]> order) implements History {
    @Override
    public void add(Accumulators group, Place place, ByteWriter record) {
      records.open(group).put(order.apply(place), record.toBytes());
    }

    @Override
    public void remove(Accumulators group, Place place) {
      records.open(group).remove(order.apply(place));
    }

    @Override
    public boolean isNewest(Accumulators group, Place place) {
      return records.open(group).higher(order.apply(place)) == null;
    }

    @Override
    public long size(Accumulators group) {
      return records.open(group).size();
    }

    @Override
    public ByteReader get(Accumulators group, long index) {
      return new ByteReader(records.open(group).at(index).value());
    }

    @Override
    public void forEach(Accumulators group, Consumer<ByteReader> action) {
      PagedMap map = records.open(group);
      for (PagedMap.Item item = map.isEmpty() ? null : map.first();
          item != null;
          item = map.next(item)) {
        action.accept(new ByteReader(item.value()));
      }
    }
  }
}
