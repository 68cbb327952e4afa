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
  private final @Nullable IndexRange range;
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
    range = IndexRange.best(frame.shapes[table], key, filters, frame.compiler);
  }

  /** Whether it reads an index by some part of its key. */
  boolean isKeyed() {
    return range != null && range.usesKey();
  }

  @Override
  public void seek(ByteWriter key) {
    open(range == null ? Bytes.EMPTY : key.toBytes());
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
    if (range == null) {
      walk = Walk.PAGES;
      item = Objects.requireNonNull(rows.byId()).first();
      return;
    }
    PagedMap index = rows.index(range.index);
    item = range.open(key, scope) ? index.ceiling(range.from()) : null;
    walk = range.isPoint() ? Walk.POINT : Walk.IDS;
    if (walk == Walk.IDS) {
      ids = new long[16];
      int count = 0;
      for (; nextEntry(range, index); count++) {
        frame.step();
        ids = count < ids.length ? ids : Arrays.copyOf(ids, 2 * count);
        ids[count] = id;
      }
      Arrays.sort(ids, 0, count);
      end = count;
    }
  }

  /** Takes the id of the next entry of the range, if there is one. */
  private boolean nextEntry(IndexRange within, PagedMap index) {
    PagedMap.Item entry = item;
    byte[] key = entry == null ? Bytes.EMPTY : entry.key();
    if (entry == null || !within.reaches(key)) {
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
    IndexRange within = Objects.requireNonNull(range);
    if (walk == Walk.POINT ? !nextEntry(within, rows.index(within.index)) : place == end) {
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
