package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.store.ByteStore;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The form of values in the store. A record begins with the format version and the number of
 * records that make up the value. A value too large for a changelog record continues under its key
 * plus a part number, so its parts lie together.
 */
final class StoredValues {
  private static final int VERSION = 1;
  private static final int HEADER_BYTES = 2;
  private static final int PART_BYTES = 256 << 10;

  /** In place of the number of records: this one continues a value. */
  private static final int CONTINUATION = 0;

  private final ByteStore store;
  private final ByteWriter buffer = new ByteWriter();
  private long recordsWritten;
  private long bytesWritten;

  StoredValues(ByteStore store) {
    this.store = store;
  }

  ByteStore store() {
    return store;
  }

  long recordsWritten() {
    return recordsWritten;
  }

  long bytesWritten() {
    return bytesWritten;
  }

  void resetCounts() {
    recordsWritten = 0;
    bytesWritten = 0;
  }

  /** Replaces a value of {@code oldParts} records, and says how many the new one has. */
  <V> int write(byte[] key, V value, Codec<V> codec, int oldParts) {
    buffer.clear();
    writeHeader(1, buffer);
    codec.write(value, buffer);
    int length = buffer.size() - HEADER_BYTES;
    int parts = Math.max(1, (length + PART_BYTES - 1) / PART_BYTES);
    if (parts == 1) {
      put(key, buffer.toBytes());
    } else {
      for (int part = 0; part < parts; part++) {
        int offset = part * PART_BYTES;
        ByteWriter record = new ByteWriter();
        writeHeader(part == 0 ? parts : CONTINUATION, record);
        record.writeRaw(
            buffer.array(), HEADER_BYTES + offset, Math.min(PART_BYTES, length - offset));
        put(partKey(key, part), record.toBytes());
      }
    }
    delete(key, parts, oldParts);
    return parts;
  }

  void delete(byte[] key, int fromPart, int toPart) {
    for (int part = fromPart; part < toPart; part++) {
      store.delete(partKey(key, part));
      recordsWritten++;
    }
  }

  /** The value that begins with this record, whose other parts are fetched from the store. */
  ByteReader read(byte[] key, byte[] first) {
    int parts = partsOf(first);
    if (parts == 1) {
      return contents(first);
    }
    ByteWriter whole = new ByteWriter();
    for (int part = 0; part < parts; part++) {
      byte[] record = part == 0 ? first : store.get(partKey(key, part));
      if (record == null) {
        throw missingPart();
      }
      append(record, whole);
    }
    return new ByteReader(whole.toBytes());
  }

  /** The number of records of the value that begins with this one; 0 if it continues another. */
  static int partsOf(byte[] record) {
    ByteReader in = new ByteReader(record);
    int version = in.readByte();
    if (version != VERSION) {
      throw new IllegalStateException(
          "stored state has format version %d, and this release reads version %d; run the release that wrote it"
              .formatted(version, VERSION));
    }
    return in.readSize();
  }

  static ByteReader contents(byte[] record) {
    ByteReader in = new ByteReader(record, 1);
    in.readSize();
    return in;
  }

  static void append(byte[] record, ByteWriter whole) {
    int start = contents(record).offset();
    whole.writeRaw(record, start, record.length - start);
  }

  static IllegalStateException missingPart() {
    return new IllegalStateException("stored state is damaged: a part of a value is missing");
  }

  private static void writeHeader(int parts, ByteWriter out) {
    out.writeByte(VERSION);
    out.writeCount(parts);
  }

  private void put(byte[] key, byte[] record) {
    store.put(key, record);
    recordsWritten++;
    bytesWritten += key.length + record.length;
  }

  private static byte[] partKey(byte[] key, int part) {
    if (part == 0) {
      return key;
    }
    byte[] longer = Arrays.copyOf(key, key.length + Integer.BYTES);
    ByteBuffer.wrap(longer).putInt(key.length, part);
    return longer;
  }
}
