package dev.millrace.engine.join;

import dev.millrace.model.Row;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an index that share a key, by id. A few are held as objects, so that a probe decodes
 * nothing. More go into a paged map, so that no change costs more as they grow.
 */
final class Bucket {
  private static final int MOST_OBJECTS = 32;

  /** How the buckets of one index are stored. */
  record Format(StateOwner state, Codec<Row> rows) {
    Codec<Bucket> codec() {
      return Codecs.of(
          Bucket::write, in -> new Bucket(this, in), Bucket::heapBytes, Bucket::isEmpty);
    }
  }

  private final Format format;
  private long[] ids = new long[1];
  private Row[] rows = new Row[1];
  private int size;
  private long rowBytes;

  /** The oldest row again, so that a probe of a unique key visits neither array. */
  private @Nullable Row firstRow;

  private long firstId;

  /** Has all the rows, if there is one. */
  private @Nullable PagedMap paged;

  Bucket(Format format) {
    this.format = format;
  }

  private Bucket(Format format, ByteReader in) {
    this.format = format;
    int count = in.readSize();
    if (count == 0) {
      paged = format.state().readMap(in);
    }
    for (int i = 0; i < count; i++) {
      add(in.readSigned(), format.rows().read(in));
    }
  }

  void add(long id, Row row) {
    if (size == MOST_OBJECTS) {
      paged = movedToPages();
    }
    if (paged != null) {
      paged.put(keyOf(id), encode(row));
      return;
    }
    if (size == ids.length) {
      ids = Arrays.copyOf(ids, 2 * size);
      rows = Arrays.copyOf(rows, 2 * size);
    }
    int place = size++;
    // Only a row that comes back into a ranked window is older than one already here.
    for (; place > 0 && ids[place - 1] > id; place--) {
      ids[place] = ids[place - 1];
      rows[place] = rows[place - 1];
    }
    ids[place] = id;
    rows[place] = row;
    rowBytes += row.heapBytes();
    noteFirst();
  }

  void remove(long id) {
    if (paged != null) {
      paged.remove(keyOf(id));
      paged = paged.isEmpty() ? null : paged;
      return;
    }
    int place = Arrays.binarySearch(ids, 0, size, id);
    rowBytes -= rows[place].heapBytes();
    size--;
    System.arraycopy(ids, place + 1, ids, place, size - place);
    System.arraycopy(rows, place + 1, rows, place, size - place);
    Arrays.fill(rows, size, size + 1, null);
    noteFirst();
  }

  private void noteFirst() {
    firstId = ids[0];
    firstRow = rows[0];
  }

  private boolean isEmpty() {
    return size == 0 && paged == null;
  }

  private long heapBytes() {
    return 96 + 12L * ids.length + rowBytes + (paged == null ? 0 : paged.heapBytes());
  }

  private void write(ByteWriter out) {
    out.writeCount(size);
    if (paged != null) {
      paged.write(out);
    }
    for (int i = 0; i < size; i++) {
      out.writeSigned(ids[i]);
      format.rows().write(rows[i], out);
    }
  }

  private PagedMap movedToPages() {
    PagedMap map = format.state().newMap();
    for (int i = 0; i < size; i++) {
      map.put(keyOf(ids[i]), encode(rows[i]));
    }
    ids = new long[1];
    rows = new Row[1];
    size = 0;
    rowBytes = 0;
    noteFirst();
    return map;
  }

  private byte[] encode(Row row) {
    ByteWriter out = new ByteWriter();
    format.rows().write(row, out);
    return out.toBytes();
  }

  private static byte[] keyOf(long id) {
    ByteWriter out = new ByteWriter(Long.BYTES);
    out.writeSortableLong(id);
    return out.array();
  }

  /** A walk over the rows of a bucket, oldest first, which can be used for one after another. */
  static final class Walk {
    private Bucket bucket;
    private int index;
    private PagedMap.@Nullable Item item;

    Walk(Bucket bucket) {
      this.bucket = bucket;
    }

    void start(Bucket other) {
      bucket = other;
      index = -1;
      item = null;
    }

    boolean next() {
      PagedMap map = bucket.paged;
      if (map == null) {
        return ++index < bucket.size;
      }
      item = item == null ? map.first() : map.next(item);
      return item != null;
    }

    long id() {
      if (item != null) {
        return new ByteReader(item.key()).readSortableLong();
      }
      return index == 0 ? bucket.firstId : bucket.ids[index];
    }

    Row row() {
      if (item != null) {
        return bucket.format.rows().read(new ByteReader(item.value()));
      }
      return index == 0 ? Objects.requireNonNull(bucket.firstRow) : bucket.rows[index];
    }
  }
}
