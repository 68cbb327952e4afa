package dev.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Text in UTF-8 or Windows-1252, as UTF-8. The first read that is not all ASCII settles which, by
 * its majority, so that one damaged byte in UTF-8 costs one record.
 */
final class Utf8OrWestern extends ChunkedStream {
  private static final Charset WESTERN = Charset.forName("windows-1252");
  private static final int CHUNK_BYTES = 1 << 16;
  private static final int LONGEST_TAIL = 3;

  private final InputStream in;
  private final Consumer<String> notes;
  private final byte[] buffer = new byte[CHUNK_BYTES + LONGEST_TAIL];
  private @Nullable Charset encoding;

  Utf8OrWestern(InputStream in, Consumer<String> notes) {
    this.in = in;
    this.notes = notes;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  @Override
  protected ByteBuffer nextChunk() throws IOException {
    int count = Math.max(0, in.read(buffer, 0, CHUNK_BYTES));
    if (encoding == null && !isAscii(count)) {
      // The read may have ended within a character.
      while (count < buffer.length && buffer[count - 1] < 0 && in.read(buffer, count, 1) > 0) {
        count++;
      }
      settle(new String(buffer, 0, count, UTF_8));
    }
    return WESTERN.equals(encoding)
        ? ByteBuffer.wrap(new String(buffer, 0, count, WESTERN).getBytes(UTF_8))
        : ByteBuffer.wrap(buffer, 0, count);
  }

  private boolean isAscii(int count) {
    int bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= buffer[i];
    }
    return bits >= 0;
  }

  private void settle(String text) {
    long damaged = text.chars().filter(c -> c == '\uFFFD').count();
    long sound = text.chars().filter(c -> c > 0x7F).count() - damaged;
    encoding = sound >= damaged ? UTF_8 : WESTERN;
    if (encoding.equals(WESTERN)) {
      notes.accept("it is not UTF-8, and is read as Windows-1252; --encoding names another");
    }
  }
}
