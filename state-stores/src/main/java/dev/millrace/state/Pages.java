package dev.millrace.state;

import dev.millrace.state.bytes.ByteWriter;
import java.util.Objects;

/** The parts of one owner's deques or maps that are entries of their own, by id and number. */
final class Pages<P> {
  private final Cache cache;
  private final Table<P> table;
  private final Single<Ids> ids;
  private final ByteWriter key = new ByteWriter();

  /** Ids start again once none is in use, so that an owner with no pages stores nothing. */
  static final class Ids {
    static final Codec<Ids> CODEC =
        Codecs.of(
            (ids, out) -> {
              out.writeCount(ids.last);
              out.writeCount(ids.inUse);
            },
            in -> {
              Ids ids = new Ids();
              ids.last = in.readCount();
              ids.inUse = in.readCount();
              return ids;
            },
            ids -> 32,
            ids -> ids.inUse == 0);

    private long last;
    private long inUse;
  }

  Pages(Cache cache, Table<P> table, Single<Ids> ids) {
    this.cache = cache;
    this.table = table;
    this.ids = ids;
  }

  /** A positive id that is not in use. */
  long takeId() {
    Ids current = ids.edit();
    current.inUse++;
    return ++current.last;
  }

  void releaseId() {
    ids.edit().inUse--;
  }

  /** May drop any page from the heap: to be called only while none is being changed. */
  void trim() {
    cache.trimPages();
  }

  Entry<P> add(long id, long number, P page) {
    Entry<P> entry = table.absentEntry(key(id, number));
    table.set(entry, page);
    return entry;
  }

  /** The entry stays good for as long as its value is not null. */
  Entry<P> load(long id, long number) {
    ByteWriter pageKey = key(id, number);
    return table.entryOf(pageKey.array(), pageKey.size());
  }

  P read(Entry<P> entry) {
    entry.recentlyUsed = true;
    return Objects.requireNonNull(entry.value, "stored state is damaged: a page is missing");
  }

  /** To be called after the change. */
  void changed(Entry<P> entry) {
    cache.markDirty(entry);
    cache.measure(entry);
  }

  void remove(Entry<P> entry) {
    table.remove(entry);
  }

  private ByteWriter key(long id, long number) {
    key.clear();
    key.writeCount(id);
    key.writeCount(number);
    return key;
  }
}
