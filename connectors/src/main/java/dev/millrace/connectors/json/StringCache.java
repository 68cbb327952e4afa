package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/**
 * Makes strings of plain ASCII, reusing the short ones seen lately. Keys such as symbols then cost
 * no allocation, come with their hash codes, and compare by identity.
 */
final class StringCache {
  private static final int LONGEST = 2 * Long.BYTES;
  private static final int SLOT_BITS = 12;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /** Two words for each slot. The padding is zeros, which plain text never holds. */
  private final long[] words = new long[2 << SLOT_BITS];

  private final @Nullable String[] strings = new String[1 << SLOT_BITS];

  String get(byte[] json, int start, int end) {
    int length = end - start;
    if (length > LONGEST) {
      return new String(json, start, length, ISO_8859_1);
    }
    long first = JsonCursor.word(json, start) & JsonCursor.mask(length);
    long second =
        length <= Long.BYTES
            ? 0
            : JsonCursor.word(json, start + Long.BYTES) & JsonCursor.mask(length - Long.BYTES);
    long hash = (first + second * SPREAD) * SPREAD;
    int slot = (int) (((hash ^ (hash >>> Integer.SIZE)) * SPREAD) >>> (Long.SIZE - SLOT_BITS));
    String known = find(slot, first, second);
    if (known == null) {
      known = find(slot ^ 1, first, second);
    }
    if (known != null) {
      return known;
    }
    if (strings[slot] != null && strings[slot ^ 1] == null) {
      slot ^= 1;
    }
    String made = new String(json, start, length, ISO_8859_1);
    words[2 * slot] = first;
    words[2 * slot + 1] = second;
    strings[slot] = made;
    return made;
  }

  private @Nullable String find(int slot, long first, long second) {
    return words[2 * slot] == first && words[2 * slot + 1] == second ? strings[slot] : null;
  }
}
