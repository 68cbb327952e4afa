package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.window.Capacity;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Objects;

/** KEEP [EVERY] n BUCKETS BY. A bucket lasts as long as it has a row. */
final class BucketPlaces implements Places {
  private final Capacity.Buckets capacity;
  private final Places order;
  private final Displaced displaced;
  private final StateOwner state;
  private final RowKey by;
  private final Table<Pane> panes;

  /**
   * The buckets of one pane.
   *
   * @param buckets from a value of BY to its bucket's name: the id of the row that created it
   * @param members each row as its bucket's name and its id, so the first bucket's come first
   */
  private record Pane(PagedMap buckets, PagedMap members) {
    void write(ByteWriter out) {
      buckets.write(out);
      members.write(out);
    }
  }

  /** {@code order} is told of every row, and answers for FIRST and LAST. */
  BucketPlaces(
      Capacity.Buckets capacity,
      Places order,
      Displaced displaced,
      StateOwner state,
      OperatorContext context) {
    this.capacity = capacity;
    this.order = order;
    this.displaced = displaced;
    this.state = state;
    by = new RowKey(capacity.by(), context);
    panes =
        state.table(
            "b",
            Codecs.of(
                Pane::write,
                in -> new Pane(state.readMap(in), state.readMap(in)),
                pane -> pane.buckets().heapBytes() + pane.members().heapBytes(),
                pane -> pane.members().isEmpty()));
  }

  @Override
  public byte[] by(Row row) {
    return by.of(row).toBytes();
  }

  @Override
  public Place admit(StoredRow row) {
    Pane pane = panes.editOrAdd(row.pane, () -> new Pane(state.newMap(), state.newMap()));
    byte[] name = pane.buckets().get(row.by);
    if (name == null) {
      if (pane.buckets().size() >= capacity.count()) {
        long remaining = capacity.jumping() ? 0 : capacity.count() - 1;
        while (pane.buckets().size() > remaining) {
          displaced.evict(IdKeys.idOf(pane.members().first().key()));
        }
      }
      name = IdKeys.of(row.id());
      pane.buckets().put(row.by, name);
    }
    pane.members().put(IdKeys.of(name, row.id()), Bytes.EMPTY);
    return order.admit(row);
  }

  @Override
  public boolean release(StoredRow row) {
    Pane pane = Objects.requireNonNull(panes.edit(row.pane));
    byte[] name = Objects.requireNonNull(pane.buckets().get(row.by));
    pane.members().remove(IdKeys.of(name, row.id()));
    if (pane.members().firstWith(name) == null) {
      pane.buckets().remove(row.by);
    }
    return order.release(row);
  }

  @Override
  public long idAt(byte[] pane, long offset, boolean fromLast) {
    return order.idAt(pane, offset, fromLast);
  }
}
