package dev.millrace.engine.window;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Lookup;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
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

/**
 * The PREV lookups of one source: the last few arrivals of each key. A time window also tells it
 * which rows it holds, so that a key can be forgotten with the last of them.
 */
public final class PreviousRows {
  private final Series[] series;
  private final Scope scope;
  private final Row slots;
  private final ByteWriter record = new ByteWriter();

  public PreviousRows(Reading reading, StateOwner state, OperatorContext context) {
    List<Lookup> lookups = reading.lookups();
    Map<List<Expression>, List<Integer>> slotsByKey = new LinkedHashMap<>();
    for (int slot = 0; slot < lookups.size(); slot++) {
      Lookup lookup = lookups.get(slot);
      if (lookup.source() == reading.index() && lookup.kind() == Lookup.Kind.PREV) {
        slotsByKey.computeIfAbsent(lookup.per(), per -> new ArrayList<>()).add(slot);
      }
    }
    List<Series> all = new ArrayList<>();
    slotsByKey.forEach(
        (per, own) -> all.add(new Series(per, own, reading, "p" + all.size(), state, context)));
    series = all.toArray(Series[]::new);
    scope = context.newScope(1);
    slots = reading.slots();
  }

  /** Fills the slots for an arrival, and remembers it. */
  public void arrive(Row row) {
    for (Series each : series) {
      History history = each.historyOf(row);
      for (Reader reader : each.readers) {
        long index = history.rows.size() - reader.offset();
        if (index < 0) {
          slots.setNull(reader.slot());
        } else {
          scope.setSource(0, reader.offset() == 0 ? row : each.codec.read(history.rows.get(index)));
          reader.value().fill(scope, slots, reader.slot());
        }
      }
      record.clear();
      each.codec.write(row, record);
      history.rows.addLast(record);
      if (history.rows.size() > each.depth) {
        history.rows.removeFirst();
      }
    }
  }

  /** Counts the latest arrival as held, and writes what {@link #release} will need. */
  void hold(ByteWriter keys) {
    for (Series each : series) {
      Objects.requireNonNull(each.histories.edit(each.latestKey)).held++;
      keys.writeCount(each.latestKey.size());
      keys.writeRaw(each.latestKey.array(), 0, each.latestKey.size());
    }
  }

  void release(byte[] keys) {
    ByteReader in = new ByteReader(keys);
    for (Series each : series) {
      byte[] key = in.readBytes();
      if (--Objects.requireNonNull(each.histories.edit(key)).held == 0) {
        each.emptied.add(key);
      }
    }
  }

  /** Forgets the keys that lost their last row and have not got another since. */
  void forgetEmptied() {
    for (Series each : series) {
      for (byte[] key : each.emptied) {
        History history = each.histories.get(key);
        if (history != null && history.held == 0) {
          history.rows.clear();
          each.histories.remove(key);
        }
      }
      each.emptied.clear();
    }
  }

  private record Reader(int slot, int offset, Projection value) {}

  private static final class History {
    final PagedDeque rows;
    long held;

    History(PagedDeque rows, long held) {
      this.rows = rows;
      this.held = held;
    }

    void write(ByteWriter out) {
      rows.write(out);
      out.writeCount(held);
    }
  }

  /** The lookups that count within the same key. */
  private static final class Series {
    final Reader[] readers;
    final int depth;
    final Codec<Row> codec;
    final Table<History> histories;
    final List<byte[]> emptied = new ArrayList<>();
    private final RowKey key;
    private final StateOwner state;
    ByteWriter latestKey = new ByteWriter(0);

    Series(
        List<Expression> per,
        List<Integer> slots,
        Reading reading,
        String name,
        StateOwner state,
        OperatorContext context) {
      this.state = state;
      List<Lookup> lookups = slots.stream().map(reading.lookups()::get).toList();
      readers = new Reader[slots.size()];
      for (int i = 0; i < readers.length; i++) {
        Lookup lookup = lookups.get(i);
        Projection value = context.compiler().projection(List.of(lookup.value()));
        readers[i] = new Reader(slots.get(i), lookup.offset(), value);
      }
      depth = lookups.stream().mapToInt(Lookup::offset).max().orElseThrow();
      List<Type> types = context.schema(reading.source().channel()).types();
      List<Integer> columns = Columns.of(0, lookups.stream().map(Lookup::value).toList());
      codec = Codecs.row(new RowCodec(types, columns));
      key = new RowKey(per, context);
      histories =
          state.table(
              name,
              Codecs.of(
                  History::write,
                  in -> new History(state.readDeque(in), in.readCount()),
                  history -> 24 + history.rows.heapBytes()));
    }

    History historyOf(Row row) {
      latestKey = key.of(row);
      return histories.editOrAdd(latestKey, () -> new History(state.newDeque(), 0));
    }
  }
}
