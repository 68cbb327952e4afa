package dev.millrace.connectors.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A stream whose bytes are made a chunk at a time. */
public abstract class ChunkedStream extends InputStream {
  private ByteBuffer current = ByteBuffer.allocate(0);
  private boolean ended;

  /** Waits for more bytes. An empty chunk is the end, and nothing is asked for after it. */
  protected abstract ByteBuffer nextChunk() throws IOException;

  @Override
  public final int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(current.get()) : -1;
  }

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    if (!current.hasRemaining() && !ended) {
      current = nextChunk();
      ended = !current.hasRemaining();
    }
    return !ended;
  }
}
