package dev.millrace.engine.query;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.relation.RowCursor;
import dev.millrace.engine.window.Columns;
import dev.millrace.engine.window.PreviousRows;
import dev.millrace.engine.window.Reading;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Probe;
import dev.millrace.model.query.Search;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one source that a time slice still needs. A queue has them all, oldest first, and
 * each index has a queue for each key, so a search reads rows that lie together.
 *
 * <p>A record of the main queue is the timestamp, the row's key in each index, and the row if
 * anything reads it there. A record of an index is the row's id and the row. A row is stored with
 * two kinds of further columns: its lookups, and last its age.
 */
final class SliceTable {
  private final OperatorContext context;
  private final StateOwner state;
  private final PreviousRows previous;
  private final Scope arriving;
  private final Row lookups;
  private final Condition filter;
  private final int width;

  /** The LOOKUP slots that belong to this source. */
  private final int[] slots;

  private final boolean leads;
  private final boolean readInOrder;
  private final Codec<Row> codec;
  private final Single<PagedDeque> queue;

  /** How many rows have left since the queue was last empty: the id of its first. */
  private final Single<Long> dropped;

  private final Map<List<Expression>, Index> indexes = new LinkedHashMap<>();
  private final ByteWriter key = new ByteWriter();
  private final ByteWriter record = new ByteWriter();
  private final ByteWriter indexRecord = new ByteWriter();
  private final ByteWriter encoded = new ByteWriter();

  /** How many rows its cursors have read. */
  long rowsRead;

  private record Index(KeyMaker key, Table<PagedDeque> buckets) {}

  /** {@code filter} is what a row, as source 0, must satisfy to be kept. */
  SliceTable(Operator.Slice plan, int source, List<Expression> filter, OperatorContext context) {
    this.context = context;
    state = context.state().part("s" + source);
    lookups = new Row(plan.lookups().size());
    Reading reading = new Reading(plan, source, Phase.CLOSE, List.of(), false, lookups);
    previous = new PreviousRows(reading, state, context);
    arriving = context.newScope(1);
    arriving.setArea(Expression.Area.LOOKUP, lookups);
    this.filter = context.compiler().condition(Expressions.allOf(filter));
    slots =
        IntStream.range(0, lookups.width())
            .filter(slot -> plan.lookups().get(slot).source() == source)
            .toArray();
    List<Type> types =
        new ArrayList<>(context.schema(plan.sources().get(source).channel()).types());
    width = types.size();
    IntStream.of(slots).forEach(slot -> types.add(plan.lookups().get(slot).value().type()));
    types.add(Type.BLOB);
    List<Integer> columns = new ArrayList<>(Columns.of(source, plan.expressions().toList()));
    IntStream.range(width, types.size()).forEach(columns::add);
    codec = Codecs.row(new RowCodec(types, columns));
    queue = state.deque("q");
    dropped = state.single("n", Codecs.LONG, () -> 0L);
    List<List<Expression>> keys =
        plan.probes().stream()
            .filter(probe -> probe.source() == source)
            .map(Probe::key)
            .distinct()
            .toList();
    leads = Search.canLead(plan.links(), source);
    readInOrder = leads || keys.contains(List.<Expression>of());
    for (List<Expression> each : keys) {
      if (!each.isEmpty()) {
        Table<PagedDeque> buckets = state.table("i" + indexes.size(), state.dequeCodec());
        indexes.put(each, new Index(context.compiler().key(each), buckets));
      }
    }
  }

  /** Shows a row to PREV, and says whether it is one to keep. */
  boolean admits(Row row) {
    previous.arrive(row);
    arriving.setSource(0, row);
    return filter.holds(arriving);
  }

  /** Keeps the row that was just admitted. */
  void add(Row row) {
    encoded.clear();
    codec.write(widened(row), encoded);
    PagedDeque all = queue.edit();
    record.clear();
    record.writeSigned(row.time());
    for (Index index : indexes.values()) {
      key.clear();
      // NULL equals nothing, so a key with one is left empty and out of the index.
      int length = index.key().write(arriving, key) ? key.size() : 0;
      record.writeCount(length);
      record.writeRaw(key.array(), 0, length);
      if (length > 0) {
        indexRecord.clear();
        indexRecord.writeCount(dropped.get() + all.size());
        indexRecord.writeRaw(encoded.array(), 0, encoded.size());
        index.buckets().editOrAdd(key, state::newDeque).addLast(indexRecord);
      }
    }
    if (readInOrder) {
      record.writeRaw(encoded.array(), 0, encoded.size());
    }
    all.addLast(record);
  }

  long size() {
    return queue.get().size();
  }

  /** Counts from the oldest row. */
  Row row(long index) {
    ByteReader stored = queue.get().get(index);
    stored.readSigned();
    for (int i = 0; i < indexes.size(); i++) {
      stored.skip(stored.readSize());
    }
    return codec.read(stored);
  }

  /** The age of a stored row, in a source that can lead a joined row. */
  static byte[] age(Row stored) {
    return stored.getBlob(stored.width() - 1);
  }

  /** Sets this source's LOOKUP slots from a stored row, or from padding. */
  void fillSlots(@Nullable Row stored, Row target) {
    for (int i = 0; i < slots.length; i++) {
      if (stored == null) {
        target.setNull(slots[i]);
      } else {
        target.copy(slots[i], stored, width + i);
      }
    }
  }

  /** Drops the oldest row if it is stamped before this time, and says whether it was. */
  boolean dropOldest(long before) {
    ByteReader oldest = queue.get().isEmpty() ? null : queue.get().first();
    if (oldest == null || oldest.readSigned() >= before) {
      return false;
    }
    for (Index index : indexes.values()) {
      byte[] bucketKey = oldest.readBytes();
      if (bucketKey.length > 0) {
        PagedDeque bucket = Objects.requireNonNull(index.buckets().edit(bucketKey));
        bucket.removeFirst();
        if (bucket.isEmpty()) {
          index.buckets().remove(bucketKey);
        }
      }
    }
    queue.edit().removeFirst();
    if (queue.get().isEmpty()) {
      dropped.clear();
    } else {
      dropped.set(dropped.get() + 1);
    }
    return true;
  }

  RowCursor cursor(List<Expression> indexKey) {
    return new Cursor(indexes.get(indexKey));
  }

  private Row widened(Row row) {
    Row wide = new Row(width + slots.length + 1);
    wide.setTime(row.time());
    for (int column = 0; column < width; column++) {
      wide.copy(column, row, column);
    }
    for (int i = 0; i < slots.length; i++) {
      wide.copy(width + i, lookups, slots[i]);
    }
    if (leads) {
      wide.setObject(width + slots.length, context.age());
    }
    return wide;
  }

  /** Reads one bucket of an index or, with no index, all rows. */
  private final class Cursor implements RowCursor {
    private final @Nullable Index index;
    private @Nullable PagedDeque records;
    private long position;
    private Row row = new Row(0);
    private long id;

    Cursor(@Nullable Index index) {
      this.index = index;
    }

    @Override
    public void seek(ByteWriter sought) {
      records = index == null ? queue.get() : index.buckets().get(sought);
      position = 0;
    }

    @Override
    public boolean next() {
      if (records == null || position == records.size()) {
        return false;
      }
      if (index == null) {
        id = dropped.get() + position;
        row = SliceTable.this.row(position);
      } else {
        ByteReader stored = records.get(position);
        id = stored.readCount();
        row = codec.read(stored);
      }
      position++;
      rowsRead++;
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
}
