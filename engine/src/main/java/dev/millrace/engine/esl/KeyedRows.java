package dev.millrace.engine.esl;

import dev.millrace.model.Row;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table that statements change. A small one is an array of rows inside its group's value, with no
 * index. A large one is a paged map by id, and one more for each index, so it can outgrow the heap.
 */
final class KeyedRows extends LocalRows {
  private static final int MOST_INLINE = 32;
  private static final int MOST_INLINE_BYTES = 64 << 10;
  private static final long[] NO_IDS = {};
  private static final Row[] NO_ROWS = {};

  private final StateOwner state;
  private long nextId;
  private long[] ids = NO_IDS;
  private Row[] rows = NO_ROWS;
  private int inline;

  /** The rows by id, and then the indexes; null while the table is small. */
  private PagedMap @Nullable [] maps;

  KeyedRows(TableShape shape, StateOwner state) {
    super(shape);
    this.state = state;
  }

  KeyedRows(TableShape shape, StateOwner state, ByteReader in) {
    this(shape, state);
    int form = in.readSize();
    if (form == 0) {
      nextId = in.readCount();
      maps = new PagedMap[1 + shape.indexes.size()];
      Arrays.setAll(maps, index -> state.readMap(in));
      return;
    }
    inline = form - 1;
    ids = new long[inline];
    rows = new Row[inline];
    for (int i = 0; i < inline; i++) {
      ids[i] = nextId + in.readCount();
      nextId = ids[i] + 1;
      rows[i] = shape.codec.read(in);
    }
  }

  @Override
  void write(ByteWriter out) {
    if (maps != null) {
      out.writeCount(0);
      out.writeCount(nextId);
      for (PagedMap map : maps) {
        map.write(out);
      }
      return;
    }
    out.writeCount(inline + 1L);
    for (int i = 0; i < inline; i++) {
      out.writeCount(i == 0 ? ids[i] : ids[i] - ids[i - 1] - 1);
      shape.codec.write(rows[i], out);
    }
  }

  /** The map of the rows by id, or null if the table is small. */
  @Nullable PagedMap byId() {
    return maps == null ? null : maps[0];
  }

  /** An index of a table that is not small. */
  PagedMap index(int index) {
    return Objects.requireNonNull(maps)[1 + index];
  }

  /** The row with an id, of a table that is not small. */
  Row get(long id) {
    byte[] stored = Objects.requireNonNull(maps)[0].get(shape.idKey(id));
    return shape.codec.read(new ByteReader(Objects.requireNonNull(stored)));
  }

  @Override
  long size() {
    return maps == null ? inline : maps[0].size();
  }

  @Override
  long idAt(long place) {
    return maps == null ? ids[(int) place] : maps[0].at(place).readKey().readLong();
  }

  @Override
  Row rowAt(long place) {
    return maps == null ? rows[(int) place] : shape.codec.read(maps[0].at(place).readValue());
  }

  @Override
  long newId() {
    return nextId++;
  }

  @Override
  void append(long id, Row row) {
    replace(id, null, row.copy());
  }

  @Override
  void drop(long id) {
    long size = size();
    long place = size > 0 && idAt(0) == id ? 0 : size - 1;
    if (size > 0 && idAt(place) == id) {
      replace(id, rowAt(place), null);
    }
  }

  @Override
  void replace(long id, @Nullable Row before, @Nullable Row after) {
    if (maps != null) {
      replacePaged(maps, id, before, after);
      return;
    }
    int place = inline == 1 && ids[0] == id ? 0 : Arrays.binarySearch(ids, 0, inline, id);
    if (after == null) {
      inline--;
      System.arraycopy(ids, place + 1, ids, place, inline - place);
      System.arraycopy(rows, place + 1, rows, place, inline - place);
      Arrays.fill(rows, inline, inline + 1, null);
      return;
    }
    if (place < 0) {
      place = ~place;
      open(place, id);
    }
    rows[place] = after;
    if (inline > MOST_INLINE || (shape.hasText && inline > 1 && heapBytes() > MOST_INLINE_BYTES)) {
      moveToPages();
    }
  }

  private void open(int place, long id) {
    if (inline == ids.length) {
      ids = Arrays.copyOf(ids, Math.max(1, 2 * inline));
      rows = Arrays.copyOf(rows, ids.length);
    }
    System.arraycopy(ids, place, ids, place + 1, inline - place);
    System.arraycopy(rows, place, rows, place + 1, inline - place);
    ids[place] = id;
    inline++;
  }

  private void moveToPages() {
    PagedMap[] paged = new PagedMap[1 + shape.indexes.size()];
    Arrays.setAll(paged, index -> state.newMap());
    for (int i = 0; i < inline; i++) {
      replacePaged(paged, ids[i], null, rows[i]);
    }
    clear();
    maps = paged;
  }

  private void replacePaged(PagedMap[] paged, long id, @Nullable Row before, @Nullable Row after) {
    for (int index = 0; index < paged.length - 1; index++) {
      byte[] old = before == null ? null : shape.indexKey(index, before, id);
      byte[] key = after == null ? null : shape.indexKey(index, after, id);
      if (!Arrays.equals(old, key)) {
        if (old != null) {
          paged[1 + index].remove(old);
        }
        if (key != null) {
          paged[1 + index].put(key, Bytes.EMPTY);
        }
      }
    }
    if (after != null) {
      paged[0].put(shape.idKey(id), shape.encode(after));
    } else {
      paged[0].remove(shape.idKey(id));
      if (paged[0].isEmpty()) {
        clear();
      }
    }
  }

  @Override
  void clear() {
    if (maps != null) {
      for (PagedMap map : maps) {
        map.clear();
      }
    }
    maps = null;
    ids = NO_IDS;
    rows = NO_ROWS;
    inline = 0;
  }

  @Override
  long heapBytes() {
    long bytes = 80 + 12L * ids.length;
    for (int i = 0; i < inline; i++) {
      bytes += rows[i].heapBytes();
    }
    for (int i = 0; maps != null && i < maps.length; i++) {
      bytes += maps[i].heapBytes();
    }
    return bytes;
  }
}
