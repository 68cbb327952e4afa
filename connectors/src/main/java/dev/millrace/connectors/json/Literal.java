package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Bytes that are expected in a record, compared eight at a time. */
final class Literal {
  static final Literal TRUE = new Literal("true".getBytes(UTF_8));
  static final Literal FALSE = new Literal("false".getBytes(UTF_8));
  static final Literal NULL = new Literal("null".getBytes(UTF_8));

  private final int length;
  private final long head;
  private final long headMask;
  private final long[] tail;
  private final long lastMask;

  Literal(byte[] bytes) {
    length = bytes.length;
    head = JsonCursor.word(bytes, 0);
    headMask = JsonCursor.mask(length);
    tail = new long[(length - 1) / Long.BYTES];
    for (int i = 0; i < tail.length; i++) {
      tail[i] = JsonCursor.word(bytes, (i + 1) * Long.BYTES);
    }
    lastMask = JsonCursor.mask(length - tail.length * Long.BYTES);
  }

  /** The index after these bytes if they are at the index, else {@link JsonCursor#UNUSUAL}. */
  int skip(byte[] json, int index) {
    if ((JsonCursor.word(json, index) & headMask) != head) {
      return JsonCursor.UNUSUAL;
    }
    for (int i = 0; i < tail.length; i++) {
      long word = JsonCursor.word(json, index + (i + 1) * Long.BYTES);
      if ((i == tail.length - 1 ? word & lastMask : word) != tail[i]) {
        return JsonCursor.UNUSUAL;
      }
    }
    return index + length;
  }
}
