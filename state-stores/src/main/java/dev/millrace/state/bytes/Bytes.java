package dev.millrace.state.bytes;

import java.util.Arrays;

/** Operations on keys, which are ordered as unsigned bytes. */
public final class Bytes {
  @SuppressWarnings("MutablePublicArray") // It has no element to change.
  public static final byte[] EMPTY = {};

  private Bytes() {}

  public static byte[] concat(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  /** A copy of a range. */
  public static byte[] slice(byte[] bytes, int from, int to) {
    return from == to ? EMPTY : Arrays.copyOfRange(bytes, from, to);
  }

  /** Compares a range with a key. For short keys it is several times faster than the JDK's. */
  public static int compare(byte[] bytes, int from, int to, byte[] key) {
    int common = Math.min(to - from, key.length);
    int i = 0;
    for (; i + Long.BYTES <= common; i += Long.BYTES) {
      long own = (long) ByteWriter.LONGS.get(bytes, from + i);
      long other = (long) ByteWriter.LONGS.get(key, i);
      if (own != other) {
        return Long.compareUnsigned(own, other);
      }
    }
    for (; i < common; i++) {
      if (bytes[from + i] != key[i]) {
        return Byte.compareUnsigned(bytes[from + i], key[i]);
      }
    }
    return to - from - key.length;
  }

  /** The first eight bytes of a range as a big-endian number, with zeros for any it lacks. */
  public static long wordAt(byte[] bytes, int from, int to) {
    int count = Math.min(to - from, Long.BYTES);
    if (count <= 0) {
      return 0;
    }
    int missing = Byte.SIZE * (Long.BYTES - count);
    if (from + count >= Long.BYTES) {
      return (long) ByteWriter.LONGS.get(bytes, from + count - Long.BYTES) << missing;
    }
    long word = 0;
    for (int i = from; i < to; i++) {
      word = (word << Byte.SIZE) | (bytes[i] & 0xFF);
    }
    return word << missing;
  }

  public static boolean startsWith(byte[] key, byte[] prefix) {
    return key.length >= prefix.length
        && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
  }

  /** Reverses the order among keys of which none is a prefix of another. */
  public static void invert(byte[] key, int from, int to) {
    for (int i = from; i < to; i++) {
      key[i] = (byte) ~key[i];
    }
  }

  /** The least key after this one. */
  public static byte[] successor(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }

  /** The least key after all that begin with the prefix, which has a byte other than 0xFF. */
  public static byte[] afterPrefix(byte[] prefix) {
    int length = prefix.length;
    while (prefix[length - 1] == (byte) 0xFF) {
      length--;
    }
    byte[] after = Arrays.copyOf(prefix, length);
    after[length - 1]++;
    return after;
  }
}
