package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.pattern.Keeping;
import dev.millrace.state.Deadlines;
import dev.millrace.state.KeyedLog;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stored rows of one alias. Each index has a copy of each row, in a bucket for its key that is
 * ordered by the row's place: its timestamp and number. Each row also has an entry among the
 * operator's deadlines, for when it can match no more.
 *
 * <p>With one index, a row that is alone with its key waits in a log instead, which costs the store
 * no entry of its own. It moves to a bucket when a second row of its key comes, and when it is due
 * to start a search.
 */
final class AliasRows {
  private static final int PLACE_BYTES = 2 * Long.BYTES;

  /** The first byte of a deadline's key: at one instant, all searches come before all drops. */
  private static final int SEARCHES = 0;

  private static final int DROPS = 1;

  /** More than a removal adds to the log, so that its waste stays bounded. */
  private static final int TIDIED_PER_REMOVAL = 8;

  private final int alias;
  private final boolean leads;
  private final RowCodec codec;
  private final Deadlines deadlines;
  private final List<Table<PagedMap>> indexes = new ArrayList<>();
  private final KeyedLog lone;
  private final KeyMaker[] keys;
  private final Supplier<PagedMap> newBucket;
  private final Scope quiet;
  private final ByteWriter key = new ByteWriter();
  private final ByteWriter record = new ByteWriter();

  /** If it leads, a search starts from each row when its deadline has come. */
  AliasRows(
      int alias,
      Keeping keeping,
      boolean leads,
      RowCodec codec,
      Deadlines deadlines,
      OperatorContext context) {
    this.alias = alias;
    this.leads = leads;
    this.codec = codec;
    this.deadlines = deadlines;
    StateOwner state = context.state();
    for (int index = 0; index < keeping.indexes().size(); index++) {
      indexes.add(state.table(alias + "." + index, state.mapCodec()));
    }
    keys = keeping.indexes().stream().map(context.compiler()::key).toArray(KeyMaker[]::new);
    newBucket = state::newMap;
    lone = state.keyedLog(alias + ".lone");
    quiet = Matchers.quietScope(1, context.trigger());
  }

  static byte[] place(long time, long number) {
    ByteWriter place = new ByteWriter(PLACE_BYTES);
    place.writeSortableLong(time);
    place.writeLong(number);
    return place.array();
  }

  static long timeOf(PagedMap.Item item) {
    return item.readKey().readSortableLong();
  }

  static long numberOf(PagedMap.Item item) {
    ByteReader place = item.readKey();
    place.skip(Long.BYTES);
    return place.readLong();
  }

  static int aliasOf(Deadlines.Due due) {
    return due.key()[1 + PLACE_BYTES];
  }

  /** The rows with a key, to be read only; null if there are none. */
  @Nullable PagedMap bucket(int index, ByteWriter key) {
    byte[] entry = lone.get(key);
    if (entry == null) {
      return indexes.get(index).get(key);
    }
    PagedMap bucket = newBucket.get();
    bucket.put(placeIn(entry), recordIn(entry));
    return bucket;
  }

  /** No row that waits in the log is due before this. */
  long earliestLone() {
    return lone.earliest();
  }

  /** Drops the first row of the log, or gives it a deadline if searches of this instant need it. */
  void expireLone(boolean searched) {
    Deadlines.Due first = lone.poll();
    if (searched) {
      moveToBucket(first);
    }
  }

  Candidate read(PagedMap.Item item) {
    return read(item.readKey(), item.readValue());
  }

  /** Stores a row, unless each of its keys has a NULL and so no search would find it. */
  void add(Candidate candidate, long expiry, Scope scope) {
    scope.setSource(0, candidate.row());
    byte[][] values = new byte[keys.length][];
    boolean wanted = leads;
    for (int index = 0; index < keys.length; index++) {
      key.clear();
      wanted |= keys[index].write(scope, key);
      values[index] = key.toBytes();
    }
    if (!wanted) {
      return;
    }
    record.clear();
    record.writeCount(expiry - candidate.time());
    record.writeBytes(candidate.age());
    codec.write(candidate.row(), record);
    byte[] stored = record.toBytes();
    byte[] place = place(candidate.time(), candidate.number());
    if (keys.length == 1) {
      moveToBucket(lone.remove(key));
      tidy();
      if (indexes.get(0).get(key) == null
          && lone.add(expiry, values[0], Bytes.concat(place, stored))) {
        return;
      }
    }
    addToBuckets(expiry, place, stored, values);
  }

  private void addToBuckets(long expiry, byte[] place, byte[] stored, byte[]... values) {
    for (int index = 0; index < keys.length; index++) {
      indexes.get(index).editOrAdd(values[index], newBucket).put(place, stored);
    }
    deadlines.add(expiry, deadlineKey(place), values[0]);
  }

  private void moveToBucket(Deadlines.@Nullable Due row) {
    if (row != null) {
      addToBuckets(row.time(), placeIn(row.value()), recordIn(row.value()), row.key());
    }
  }

  /** Rows that outlast most of those after them leave the log, so that it can shrink. */
  private void tidy() {
    for (int i = 0; i < TIDIED_PER_REMOVAL && lone.isWasteful(); i++) {
      moveToBucket(lone.poll());
    }
  }

  private static byte[] placeIn(byte[] entry) {
    return Arrays.copyOf(entry, PLACE_BYTES);
  }

  private static byte[] recordIn(byte[] entry) {
    return Arrays.copyOfRange(entry, PLACE_BYTES, entry.length);
  }

  /** Removes a row before its time, if it is here. */
  void remove(Candidate candidate) {
    byte[] place = place(candidate.time(), candidate.number());
    byte[] stored = removeFrom(0, candidate.row(), place);
    if (stored != null) {
      deadlines.remove(candidate.time() + new ByteReader(stored).readCount(), deadlineKey(place));
    } else if (keys.length == 1) {
      byte[] entry = lone.get(key);
      if (entry != null && Bytes.startsWith(entry, place)) {
        lone.remove(key);
        tidy();
      }
    }
  }

  /** Removes the row of a deadline that has been taken. It is given back if this alias leads. */
  @Nullable Candidate expire(Deadlines.Due due) {
    byte[] place = Arrays.copyOfRange(due.key(), 1, 1 + PLACE_BYTES);
    key.clear();
    key.writeRaw(due.value());
    byte[] stored = Objects.requireNonNull(removeKeyed(0, place));
    if (!leads && keys.length == 1) {
      return null;
    }
    Candidate candidate = read(new ByteReader(place), new ByteReader(stored));
    removeFrom(1, candidate.row(), place);
    return leads ? candidate : null;
  }

  private byte @Nullable [] removeFrom(int firstIndex, Row row, byte[] place) {
    quiet.setSource(0, row);
    byte[] stored = null;
    for (int index = firstIndex; index < keys.length; index++) {
      key.clear();
      keys[index].write(quiet, key);
      stored = removeKeyed(index, place);
    }
    return stored;
  }

  private byte @Nullable [] removeKeyed(int index, byte[] place) {
    PagedMap bucket = indexes.get(index).edit(key);
    if (bucket == null) {
      return null;
    }
    byte[] stored = bucket.remove(place);
    if (bucket.isEmpty()) {
      indexes.get(index).remove(key);
    }
    return stored;
  }

  private Candidate read(ByteReader place, ByteReader stored) {
    stored.readCount();
    byte[] age = stored.readBytes();
    Row row = codec.read(stored);
    row.setTime(place.readSortableLong());
    return new Candidate(row, place.readLong(), age);
  }

  private byte[] deadlineKey(byte[] place) {
    ByteWriter entry = new ByteWriter(PLACE_BYTES + 2);
    entry.writeByte(leads ? SEARCHES : DROPS);
    entry.writeRaw(place);
    entry.writeByte(alias);
    return entry.array();
  }
}
