package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.RowCursor;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.state.PagedMap;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks a local table of the running group in the order of insertion, through an index if the table
 * is large and one fits. It may give rows that lack the key or fail the filters.
 */
final class TableCursor implements RowCursor {
  private static final Row NO_ROW = new Row(0);
  private static final long[] NO_IDS = {};

  private enum Walk {
    PLACES,
    PAGES,
    POINT,
    IDS
  }

  private final Frame frame;
  private final int table;
  private final @Nullable IndexRanges ranges;
  private IndexRanges.Range range = IndexRanges.Range.ALL;
  private final Scope scope;
  private Walk walk = Walk.PLACES;
  private long place;
  private long end;
  private PagedMap.@Nullable Item item;
  private long[] ids = NO_IDS;
  private Row row = NO_ROW;
  private long id;

  /** The key and the filters read the table's row as source 0; the scope has their other values. */
  TableCursor(Frame frame, int table, List<Expression> key, List<Expression> filters, Scope scope) {
    this.frame = frame;
    this.table = table;
    this.scope = scope;
    ranges = IndexRanges.best(frame, table, key, filters);
  }

  /** Whether it reads an index by some part of its key. */
  boolean isKeyed() {
    return ranges != null && ranges.usesKey();
  }

  @Override
  public void seek(ByteWriter key) {
    open(ranges == null ? Bytes.EMPTY : key.toBytes());
  }

  /** Starts again, where there is no key. */
  void open() {
    open(Bytes.EMPTY);
  }

  private void open(byte[] key) {
    LocalRows rows = frame.tables[table];
    place = 0;
    if (rows instanceof KeyedRows keyed && keyed.byId() != null) {
      openPaged(keyed, key);
    } else {
      walk = Walk.PLACES;
      end = rows.size();
    }
  }

  private void openPaged(KeyedRows rows, byte[] key) {
    if (ranges == null) {
      walk = Walk.PAGES;
      item = Objects.requireNonNull(rows.byId()).first();
      return;
    }
    PagedMap index = rows.index(ranges.index);
    List<IndexRanges.Range> all = ranges.open(key, scope);
    if (all.size() == 1 && ranges.arePoints()) {
      walk = Walk.POINT;
      enter(all.get(0), index);
      return;
    }
    walk = Walk.IDS;
    ids = new long[16];
    int count = 0;
    for (IndexRanges.Range each : all) {
      for (enter(each, index); nextEntry(index); count++) {
        frame.step();
        ids = count < ids.length ? ids : Arrays.copyOf(ids, 2 * count);
        ids[count] = id;
      }
    }
    Arrays.sort(ids, 0, count);
    end = count;
  }

  private void enter(IndexRanges.Range next, PagedMap index) {
    frame.step();
    range = next;
    item = index.ceiling(next.from());
  }

  /** Takes the id of the next entry of the range, if there is one. */
  private boolean nextEntry(PagedMap index) {
    PagedMap.Item entry = item;
    byte[] key = entry == null ? Bytes.EMPTY : entry.key();
    if (entry == null || !range.reaches(key)) {
      return false;
    }
    id = TableShape.idIn(key);
    item = index.next(entry);
    return true;
  }

  @Override
  public boolean next() {
    if (walk != Walk.PLACES) {
      return nextPaged((KeyedRows) frame.tables[table]);
    }
    if (place == end) {
      return false;
    }
    frame.step();
    LocalRows rows = frame.tables[table];
    id = rows.idAt(place);
    row = rows.rowAt(place++);
    return true;
  }

  private boolean nextPaged(KeyedRows rows) {
    frame.step();
    if (walk == Walk.PAGES) {
      PagedMap.Item entry = item;
      if (entry == null) {
        return false;
      }
      id = entry.readKey().readLong();
      row = rows.shape.codec.read(entry.readValue());
      item = Objects.requireNonNull(rows.byId()).next(entry);
      return true;
    }
    int index = Objects.requireNonNull(ranges).index;
    if (walk == Walk.POINT ? !nextEntry(rows.index(index)) : place == end) {
      ids = NO_IDS;
      return false;
    }
    id = walk == Walk.POINT ? id : ids[(int) place++];
    row = rows.get(id);
    return true;
  }

  @Override
  public Row row() {
    return row;
  }

  @Override
  public long id() {
    return id;
  }
}
