package dev.millrace.runtime.streams;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.store.ByteStore;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** A task's RocksDB store in Kafka Streams, which logs every write to its changelog. */
final class StreamsStore implements ByteStore {
  /** Holds the number of commits that changed the store. It is among the task's own keys. */
  static final Bytes REVISION = Bytes.wrap(new byte[] {0, 'r'});

  /** Written by the first commit alone, so a store that lacks it has lost its beginning. */
  private static final Bytes FIRST = Bytes.wrap(new byte[] {0, 'a'});

  private final KeyValueStore<Bytes, byte[]> store;
  private long revision;
  private boolean changed;

  StreamsStore(KeyValueStore<Bytes, byte[]> store) {
    this.store = store;
    byte[] stored = store.get(REVISION);
    revision = stored == null ? 0 : new ByteReader(stored).readCount();
  }

  /** Whether no commit has ever written it. */
  boolean isNew() {
    return revision == 0;
  }

  boolean lacksItsBeginning() {
    return !isNew() && store.get(FIRST) == null;
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return store.get(Bytes.wrap(key));
  }

  @Override
  public void put(byte[] key, byte[] value) {
    changed = true;
    store.put(Bytes.wrap(key), value);
  }

  @Override
  public void delete(byte[] key) {
    changed = true;
    // Its own delete would read the old value first.
    store.put(Bytes.wrap(key), null);
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    return new RangeCursor(store, from, to);
  }

  /** The last write of a commit, by which a snapshot can tell that one came between its reads. */
  void endCommit() {
    if (changed) {
      changed = false;
      ByteWriter out = new ByteWriter();
      out.writeCount(++revision);
      if (revision == 1) {
        store.put(FIRST, out.toBytes());
      }
      store.put(REVISION, out.toBytes());
    }
  }
}
