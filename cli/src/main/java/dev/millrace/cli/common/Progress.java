package dev.millrace.cli.common;

import dev.millrace.cli.terminal.Terminal;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes of a file as one thread reads them, and shows a bar from another. */
final class Progress extends FilterInputStream {
  private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final int WIDTH = 24;
  private static final int NAME_WIDTH = 24;
  private static final double MEGABYTE = 1e6;

  /** A smaller file is done before anyone could read its bar. */
  private static final long LEAST_BYTES = 4 << 20;

  private final String name;
  private final long size;
  private final Terminal terminal;
  private final AtomicLong read = new AtomicLong();
  private long shownAt = System.nanoTime() - INTERVAL_NANOS;

  /** A size of 0 is unknown. */
  Progress(InputStream in, String name, long size, Terminal terminal) {
    super(in);
    this.name = name.substring(Math.max(0, name.length() - NAME_WIDTH));
    this.size = size;
    this.terminal = terminal;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    read.addAndGet(Math.max(0, count));
    return count;
  }

  void show() {
    long done = read.get();
    if (Math.max(size, done) < LEAST_BYTES || System.nanoTime() - shownAt < INTERVAL_NANOS) {
      return;
    }
    shownAt = System.nanoTime();
    if (done > size) {
      terminal.progress(String.format(Locale.ROOT, "%s  %,.0f MB", name, done / MEGABYTE));
      return;
    }
    int filled = (int) (WIDTH * done / size);
    terminal.progress(
        String.format(
            Locale.ROOT,
            "%s  %s%s %3d%% of %,.0f MB",
            name,
            "█".repeat(filled),
            "░".repeat(WIDTH - filled),
            100 * done / size,
            size / MEGABYTE));
  }
}
