package dev.millrace.state.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing buffer that is meant to be reused. {@link ByteReader} reads what it writes. */
public final class ByteWriter {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** Longer text is encoded faster by the JDK, although that makes an array for it. */
  private static final int SHORT_TEXT = 16;

  private byte[] bytes;
  private int size;

  public ByteWriter() {
    this(64);
  }

  public ByteWriter(int capacity) {
    bytes = new byte[capacity];
  }

  public int size() {
    return size;
  }

  /** The buffer itself, valid up to {@link #size()} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  public void clear() {
    size = 0;
  }

  /** Forgets everything after the first {@code length} bytes. */
  public void truncate(int length) {
    size = length;
  }

  public void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  /** Eight bytes, the most significant first. */
  public void writeLong(long value) {
    reserve(Long.BYTES);
    LONGS.set(bytes, size, value);
    size += Long.BYTES;
  }

  /** Eight bytes that sort, unsigned, as the signed numbers do. */
  public void writeSortableLong(long value) {
    writeLong(value ^ Long.MIN_VALUE);
  }

  /** A number that is usually small and not negative, seven bits to a byte. */
  public void writeCount(long value) {
    reserve(10);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  /** A number that is usually near zero. */
  public void writeSigned(long value) {
    writeCount((value << 1) ^ (value >> 63));
  }

  public void writeRaw(byte[] source) {
    writeRaw(source, 0, source.length);
  }

  public void writeRaw(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  /** The length, then the bytes. */
  public void writeBytes(byte[] source) {
    writeCount(source.length);
    writeRaw(source);
  }

  /** The length, then UTF-8. */
  public void writeString(String text) {
    int start = size;
    if (text.length() <= SHORT_TEXT) {
      writeByte(text.length());
      if (writeAscii(text, 0)) {
        return;
      }
      size = start;
    }
    writeBytes(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes the text if all its characters are from {@code lowest} to 127, and says so. */
  boolean writeAscii(String text, int lowest) {
    int length = text.length();
    reserve(length);
    byte[] target = bytes;
    int start = size;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c < lowest || c >= 0x80) {
        return false;
      }
      target[start + i] = (byte) c;
    }
    size = start + length;
    return true;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
    }
  }
}
