package dev.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Finds out from a stream's first bytes how it is packed, whatever its file is called. */
public final class TextStreams {
  private static final int GZIP = 0x1F8B;
  private static final int UTF_16_BIG_ENDIAN = 0xFEFF;
  private static final int UTF_16_LITTLE_ENDIAN = 0xFFFE;

  private TextStreams() {}

  /** The text of a stream that is in UTF-8 or UTF-16, as UTF-8. */
  public static InputStream utf8(InputStream raw) throws IOException {
    PushbackInputStream in = unpacked(raw);
    Charset wide = utf16(magic(in));
    return wide == null ? in : new Recoded(in, wide);
  }

  /** The text of a file of data as UTF-8. It may be in Windows-1252 too, which gets a note. */
  public static InputStream utf8(InputStream raw, FileOptions options, Consumer<String> notes)
      throws IOException {
    PushbackInputStream in = unpacked(raw);
    Charset encoding = options.encoding() == null ? utf16(magic(in)) : options.encoding();
    if (encoding == null) {
      return new Utf8OrWestern(in, notes);
    }
    return encoding.equals(UTF_8) ? in : new Recoded(in, encoding);
  }

  private static PushbackInputStream unpacked(InputStream raw) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, 2);
    return magic(in) == GZIP ? new PushbackInputStream(new Gunzipped(in), 2) : in;
  }

  /** Without a byte order mark, UTF-16 shows in the zero byte of a first letter. */
  private static @Nullable Charset utf16(int magic) {
    if (magic == UTF_16_BIG_ENDIAN || magic == UTF_16_LITTLE_ENDIAN) {
      return UTF_16;
    }
    if (magic >= ' ' && magic <= '~') {
      return UTF_16BE;
    }
    return (magic & 0xFF) == 0 && magic >> 8 >= ' ' && magic >> 8 <= '~' ? UTF_16LE : null;
  }

  private static int magic(PushbackInputStream in) throws IOException {
    byte[] first = in.readNBytes(2);
    in.unread(first);
    return first.length < 2 ? 0 : Short.toUnsignedInt(ByteBuffer.wrap(first).getShort());
  }

  /**
   * The JDK takes "no byte available" after one member of a gzip stream for its end, which on a
   * pipe would drop the members still to come. Claiming a byte makes it read and see.
   */
  private static final class Gunzipped extends GZIPInputStream {
    Gunzipped(InputStream packed) throws IOException {
      super(
          new PushbackInputStream(packed) {
            @Override
            public int available() {
              return 1;
            }
          },
          1 << 16);
    }
  }

  private static final class Recoded extends ChunkedStream {
    private final Reader text;
    private final char[] chars = new char[8192];

    Recoded(InputStream in, Charset encoding) {
      text = new BufferedReader(new InputStreamReader(in, encoding));
    }

    @Override
    public void close() throws IOException {
      text.close();
    }

    @Override
    protected ByteBuffer nextChunk() throws IOException {
      int count = text.read(chars, 0, chars.length - 1);
      if (count < 0) {
        return ByteBuffer.allocate(0);
      }
      if (Character.isHighSurrogate(chars[count - 1])) {
        count += Math.max(0, text.read(chars, count, 1));
      }
      return ByteBuffer.wrap(new String(chars, 0, count).getBytes(UTF_8));
    }
  }
}
