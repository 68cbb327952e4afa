package dev.millrace.cli.common;

import dev.millrace.connectors.file.ChunkedStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The text of a stream, read and unpacked on a thread of its own. That is also the only way to tell
 * a pipe that is quiet from one that has ended, without being stuck in a read.
 */
final class ReadAhead extends ChunkedStream {
  private static final int CHUNK_BYTES = 1 << 16;

  /** How long what has been read may wait for more to come. */
  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** Gives the text of the raw stream, which may mean waiting for its first bytes. */
  interface Unpacking {
    InputStream open() throws IOException;
  }

  /** Some bytes, or with none the end, which may be a failure. */
  private record Chunk(ByteBuffer bytes, @Nullable IOException failure) {}

  private final BlockingQueue<Chunk> chunks = new ArrayBlockingQueue<>(16);
  private final InputStream raw;
  private final Unpacking unpacking;
  private final Runnable beforeWaiting;
  private final Runnable atEachChunk;
  private final Thread reader = new Thread(this::readAll, "millrace-read");
  private boolean lingering;
  private long lingerEnd;

  /** The thread that reads this stream makes the two calls, the first when it falls quiet. */
  ReadAhead(InputStream raw, Unpacking unpacking, Runnable beforeWaiting, Runnable atEachChunk) {
    this.unpacking = unpacking;
    this.atEachChunk = atEachChunk;
    this.raw = raw;
    this.beforeWaiting = beforeWaiting;
    reader.setDaemon(true);
    reader.start();
  }

  @Override
  public void close() throws IOException {
    reader.interrupt();
    raw.close();
  }

  @Override
  protected ByteBuffer nextChunk() throws IOException {
    Chunk chunk = take();
    atEachChunk.run();
    if (chunk.failure() != null) {
      throw chunk.failure();
    }
    return chunk.bytes();
  }

  private Chunk take() throws InterruptedIOException {
    try {
      Chunk chunk =
          lingering ? chunks.poll(lingerEnd - System.nanoTime(), TimeUnit.NANOSECONDS) : null;
      if (chunk == null) {
        if (lingering) {
          beforeWaiting.run();
        }
        chunk = chunks.take();
        lingering = true;
        lingerEnd = System.nanoTime() + LINGER_NANOS;
      }
      return chunk;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private void readAll() {
    try {
      IOException failure = null;
      try {
        InputStream text = unpacking.open();
        byte[] buffer = new byte[CHUNK_BYTES];
        for (int count = text.read(buffer); count > 0; count = text.read(buffer)) {
          chunks.put(new Chunk(ByteBuffer.allocate(count).put(buffer, 0, count).flip(), null));
        }
      } catch (IOException e) {
        failure = e;
      }
      chunks.put(new Chunk(ByteBuffer.allocate(0), failure));
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }
}
