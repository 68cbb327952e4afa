package dev.millrace.connectors.file;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The bytes of a text from the start of the record that is being read. Offsets count from there. A
 * line ends with LF, CR LF or CR.
 */
final class TextWindow {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final InputStream in;
  private byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;
  private boolean ended;
  private long line = 1;
  private boolean afterReturn;

  TextWindow(InputStream in) {
    this.in = in;
  }

  /** The array that holds the window, from {@link #start}, until the next {@link #fill}. */
  byte[] array() {
    return buffer;
  }

  int start() {
    return start;
  }

  /** How many bytes have arrived. */
  int size() {
    return end - start;
  }

  boolean ended() {
    return ended;
  }

  /** The line on which the window starts. */
  long line() {
    return line;
  }

  /** Waits for a byte, and gives it from 0 to 255, or -1 past the end. */
  int at(int offset) throws IOException {
    while (offset >= end - start) {
      if (!fill()) {
        return -1;
      }
    }
    return buffer[start + offset] & 0xFF;
  }

  static boolean endsLine(int next) {
    return next == '\n' || next == '\r';
  }

  /** The offset of the next line break or of the end, or {@code most} if that is less. */
  int lineEnd(int from, int most) throws IOException {
    int at = from;
    do {
      byte[] bytes = buffer;
      int stop = start + Math.min(most, end - start);
      for (int i = skipPrintable(bytes, start + at, stop);
          i < stop;
          i = skipPrintable(bytes, i + 1, stop)) {
        if (endsLine(bytes[i])) {
          return i - start;
        }
      }
      at = stop - start;
    } while (at < most && fill());
    return at;
  }

  /** Passes, eight at a time, bytes that are above CR. It may stop early. */
  private static int skipPrintable(byte[] bytes, int from, int to) {
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long low = (word - 0x0E0E0E0E0E0E0E0EL) & ~word & 0x8080808080808080L;
      if (low != 0) {
        return at + Long.numberOfTrailingZeros(low) / Byte.SIZE;
      }
    }
    return at;
  }

  byte[] copy(int from, int to) {
    return Arrays.copyOfRange(buffer, start + from, start + to);
  }

  /** Moves on by bytes that have arrived. */
  void skip(int count) {
    for (int i = start; i < start + count; i++) {
      if (buffer[i] == '\r' || (buffer[i] == '\n' && !afterReturn)) {
        line++;
      }
      afterReturn = buffer[i] == '\r';
    }
    start += count;
  }

  /** The same for some bytes that hold no line break. */
  void skipInLine(int count) {
    afterReturn = false;
    start += count;
  }

  /** Moves to the next line break, in bounded memory. */
  void skipRestOfLine() throws IOException {
    while (at(0) >= 0 && !endsLine(at(0))) {
      skipInLine(lineEnd(0, size()));
    }
  }

  /** Moves past line breaks and byte order marks: files joined by cat each bring their own. */
  void skipToText() throws IOException {
    while (true) {
      int next = at(0);
      if (endsLine(next)) {
        skip(1);
      } else if (next == 0xEF && at(1) == 0xBB && at(2) == 0xBF) {
        skipInLine(3);
      } else {
        return;
      }
    }
  }

  /** Waits for more bytes, and says whether any came. */
  boolean fill() throws IOException {
    if (ended) {
      return false;
    }
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
    }
    if (end == buffer.length) {
      buffer = Arrays.copyOf(buffer, end + end / 2);
    }
    int read = in.read(buffer, end, buffer.length - end);
    ended = read < 0;
    end += Math.max(0, read);
    return !ended;
  }
}
