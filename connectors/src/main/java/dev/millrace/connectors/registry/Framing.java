package dev.millrace.connectors.registry;

import java.nio.ByteBuffer;

/** What comes before a record's data: a zero byte, and its schema's id in four, high byte first. */
public final class Framing {
  public static final int BYTES = 5;

  private Framing() {}

  public static boolean isFramed(byte[] record) {
    return record.length >= BYTES && record[0] == 0;
  }

  public static int schemaId(byte[] record) {
    return ByteBuffer.wrap(record).getInt(1);
  }

  public static byte[] of(int schemaId) {
    return ByteBuffer.allocate(BYTES).put((byte) 0).putInt(schemaId).array();
  }
}
