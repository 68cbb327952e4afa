package dev.millrace.api.environment;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of an output stream, for one reader. Any thread may close it. */
public final class Subscription implements AutoCloseable {
  private static final Duration GLANCE = Duration.ofMillis(20);

  private final BlockingQueue<TimedRow> rows;
  private final Runnable whenEmpty;
  private volatile boolean closed;
  private volatile @Nullable RuntimeException failure;

  /** {@code whenEmpty} runs now and then while the reader has nothing to read. */
  Subscription(int capacity, Runnable whenEmpty) {
    rows = new LinkedBlockingQueue<>(capacity);
    this.whenEmpty = whenEmpty;
  }

  /**
   * The next row, or none if the time has passed, the subscription is closed or the thread is
   * interrupted.
   */
  public Optional<TimedRow> poll(Duration patience) {
    long start = System.nanoTime();
    try {
      while (true) {
        boolean ended = closed;
        if (!ended && rows.isEmpty()) {
          whenEmpty.run();
        }
        Duration left = patience.minusNanos(System.nanoTime() - start);
        boolean last = ended || left.compareTo(GLANCE) <= 0;
        long wait = ended ? 0 : (last ? left : GLANCE).toNanos();
        TimedRow row = rows.poll(wait, TimeUnit.NANOSECONDS);
        RuntimeException failed = failure;
        if (row == null && ended && failed != null) {
          throw failed;
        } else if (row != null || last) {
          return Optional.ofNullable(row);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  /** The next so many rows, or fewer if the time passes first. */
  public List<TimedRow> take(int count, Duration patience) {
    long start = System.nanoTime();
    return Stream.generate(() -> poll(patience.minusNanos(System.nanoTime() - start)))
        .limit(count)
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .toList();
  }

  /**
   * The rows that are there now. Of a local project, that is all that its input so far leads to.
   */
  public List<TimedRow> available() {
    if (!closed) {
      whenEmpty.run();
    }
    return take(Math.max(1, rows.size()), Duration.ZERO);
  }

  /** Every row as it comes, until the subscription is closed or the thread is interrupted. */
  public Stream<TimedRow> stream() {
    return Stream.generate(() -> poll(ChronoUnit.FOREVER.getDuration()))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .onClose(this::close);
  }

  /** Takes no more rows. Those that have arrived can still be read. */
  @Override
  public void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  /** Waits while it is full and open. */
  void add(TimedRow row) {
    try {
      boolean added = rows.offer(row);
      while (!added && !closed) {
        added = rows.offer(row, GLANCE.toNanos(), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(new IllegalStateException("the subscription was interrupted", e));
    }
  }

  /** The reader gets this after the rows so far. */
  void fail(RuntimeException cause) {
    if (!closed) {
      failure = cause;
      closed = true;
    }
  }
}
