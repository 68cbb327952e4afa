package dev.millrace.runtime.streams;

import dev.millrace.state.store.ByteRanges;
import java.util.Arrays;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/** A range of a Kafka Streams store, without the upper bound that Streams includes. */
final class RangeCursor implements ByteRanges.Cursor {
  private final KeyValueIterator<Bytes, byte[]> entries;
  private final byte[] to;
  private byte[] key = {};
  private byte[] value = {};

  RangeCursor(ReadOnlyKeyValueStore<Bytes, byte[]> store, byte[] from, byte[] to) {
    this.to = Arrays.compareUnsigned(from, to) < 0 ? to : from;
    entries = store.range(Bytes.wrap(from), Bytes.wrap(this.to));
  }

  @Override
  public boolean next() {
    if (!entries.hasNext()) {
      return false;
    }
    KeyValue<Bytes, byte[]> entry = entries.next();
    key = entry.key.get();
    value = entry.value;
    return !Arrays.equals(key, to);
  }

  @Override
  public byte[] key() {
    return key;
  }

  @Override
  public byte[] value() {
    return value;
  }

  @Override
  public void close() {
    entries.close();
  }
}
