package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.pattern.Keeping;
import dev.millrace.state.Deadlines;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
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
 */
final class AliasRows {
  private static final int PLACE_BYTES = 2 * Long.BYTES;

  /** The first byte of a deadline's key: at one instant, all searches come before all drops. */
  private static final int SEARCHES = 0;

  private static final int DROPS = 1;

  private final int alias;
  private final boolean leads;
  private final RowCodec codec;
  private final Deadlines deadlines;
  private final List<Table<PagedMap>> indexes = new ArrayList<>();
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

  boolean leads() {
    return leads;
  }

  /** The rows with a key, to be read only; null if there are none. */
  @Nullable PagedMap bucket(int index, ByteWriter key) {
    return indexes.get(index).get(key);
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
    for (int index = 0; index < keys.length; index++) {
      indexes.get(index).editOrAdd(values[index], newBucket).put(place, stored);
    }
    deadlines.add(expiry, deadlineKey(place), values[0]);
  }

  /** Removes a row before its time, if it is here. */
  void remove(Candidate candidate) {
    byte[] place = place(candidate.time(), candidate.number());
    byte[] stored = removeFrom(0, candidate.row(), place);
    if (stored != null) {
      deadlines.remove(candidate.time() + new ByteReader(stored).readCount(), deadlineKey(place));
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
