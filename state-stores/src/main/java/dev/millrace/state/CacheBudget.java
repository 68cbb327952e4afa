package dev.millrace.state;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that the caches of all tasks in a process share. A cache may take what the others leave
 * free, and can always have an equal share: one that holds more gives way when it next looks.
 */
public final class CacheBudget {
  private final long bytes;
  private final AtomicLong used = new AtomicLong();
  private final AtomicInteger caches = new AtomicInteger();

  public CacheBudget(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("a cache budget is not negative: " + bytes);
    }
    this.bytes = bytes;
  }

  /** What the caches held when each last reported. */
  public long usedBytes() {
    return used.get();
  }

  /** What each cache may hold, however much the others do. */
  public long share() {
    return bytes / Math.max(1, caches.get());
  }

  void join() {
    caches.incrementAndGet();
  }

  void leave(long reported) {
    caches.decrementAndGet();
    used.addAndGet(-reported);
  }

  /** Replaces a cache's last report, and says how much that cache may hold. */
  long report(long before, long now) {
    long others = used.addAndGet(now - before) - now;
    return Math.max(share(), bytes - others);
  }
}
