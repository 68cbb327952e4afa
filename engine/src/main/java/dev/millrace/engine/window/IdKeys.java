package dev.millrace.engine.window;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;

/** Keys that end in a row's id, so that among equals the older row comes first. */
public final class IdKeys {
  private IdKeys() {}

  public static byte[] of(long id) {
    return of(Bytes.EMPTY, id);
  }

  public static byte[] of(byte[] prefix, long id) {
    ByteWriter key = new ByteWriter(prefix.length + Long.BYTES);
    key.writeRaw(prefix);
    key.writeLong(id);
    return key.array();
  }

  static long idOf(byte[] key) {
    return new ByteReader(key, key.length - Long.BYTES).readLong();
  }
}
