package dev.millrace.state.bytes;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads what a {@link ByteWriter} wrote. */
public final class ByteReader {
  private final byte[] bytes;
  private int offset;

  public ByteReader(byte[] bytes) {
    this(bytes, 0);
  }

  public ByteReader(byte[] bytes, int offset) {
    this.bytes = bytes;
    this.offset = offset;
  }

  public byte[] array() {
    return bytes;
  }

  public int offset() {
    return offset;
  }

  public boolean hasMore() {
    return offset < bytes.length;
  }

  public void skip(int length) {
    offset += length;
  }

  /** From 0 to 255. */
  public int readByte() {
    return bytes[offset++] & 0xFF;
  }

  public long readLong() {
    long value = (long) ByteWriter.LONGS.get(bytes, offset);
    offset += Long.BYTES;
    return value;
  }

  public long readSortableLong() {
    return readLong() ^ Long.MIN_VALUE;
  }

  public long readCount() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[offset++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  /** A count that fits an int. */
  public int readSize() {
    return Math.toIntExact(readCount());
  }

  public long readSigned() {
    long folded = readCount();
    return (folded >>> 1) ^ -(folded & 1);
  }

  public byte[] readBytes() {
    int length = readSize();
    offset += length;
    return Arrays.copyOfRange(bytes, offset - length, offset);
  }

  public String readString() {
    int length = readSize();
    offset += length;
    return new String(bytes, offset - length, length, StandardCharsets.UTF_8);
  }
}
