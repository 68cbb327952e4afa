package dev.millrace.connectors.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits UTF-8 into lines, in memory bounded by the longest line allowed. Line endings and a byte
 * order mark are left out, and blank lines are counted but not returned.
 */
public final class LineReader {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /**
   * A line that is not blank.
   *
   * @param number counted from 1
   * @param bytes null if it is longer than the limit
   */
  @SuppressWarnings("ArrayRecordComponent") // Handed on without a copy, and never compared.
  public record Line(long number, byte @Nullable [] bytes) {}

  private final InputStream in;
  private final int limit;
  private byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;
  private long number;
  private boolean ended;

  public LineReader(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /** What to tell a user about a line that has no bytes. */
  public static String tooLong(int limit) {
    return "the line is longer than " + limit + " bytes, the limit record-bytes";
  }

  /** The next line, or null at the end. */
  public @Nullable Line next() throws IOException {
    while (start < end || fill()) {
      boolean cut = false;
      int length = 0;
      while (true) {
        length = lineEnd(start + length) - start;
        if (start + length < end) {
          break;
        }
        // The slack is for a byte order mark and a carriage return, which do not count.
        if (length - 4 > limit) {
          cut = true;
          start = end;
          length = 0;
        }
        if (!fill()) {
          break;
        }
      }
      int from = start;
      start = Math.min(end, from + length + 1);
      number++;
      Line line = cut ? new Line(number, null) : trimmed(from, from + length);
      if (line != null) {
        return line;
      }
    }
    return null;
  }

  private int lineEnd(int from) {
    int at = from;
    while (at < end && buffer[at] != '\n') {
      at++;
    }
    return at;
  }

  private @Nullable Line trimmed(int lineStart, int lineEnd) {
    int from = lineStart;
    int to = lineEnd;
    // Not only on the first line: files that were joined by cat each bring their own.
    if (to - from >= 3 && Arrays.equals(buffer, from, from + 3, BYTE_ORDER_MARK, 0, 3)) {
      from += 3;
    }
    if (to > from && buffer[to - 1] == '\r') {
      to--;
    }
    for (int at = from; at < to; at++) {
      if (buffer[at] != ' ' && buffer[at] != '\t' && buffer[at] != '\r') {
        return new Line(number, to - from > limit ? null : Arrays.copyOfRange(buffer, from, to));
      }
    }
    return null;
  }

  private boolean fill() throws IOException {
    if (ended) {
      return false;
    }
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
    }
    if (end == buffer.length) {
      buffer = Arrays.copyOf(buffer, (int) Math.min(2L * end, limit + 8L));
    }
    int read = in.read(buffer, end, buffer.length - end);
    ended = read < 0;
    end += Math.max(0, read);
    return !ended;
  }
}
