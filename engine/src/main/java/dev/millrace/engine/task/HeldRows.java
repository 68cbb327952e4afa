package dev.millrace.engine.task;

import dev.millrace.engine.order.Position;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.state.CacheBudget;
import java.util.ArrayDeque;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Accepted rows of an input partition that cannot go on yet, by position: those within OUT OF ORDER
 * DELAY, those that came when the task was out of budget, and those beyond a cut.
 *
 * <p>A row waits as an object until a commit, or until too many do, and only then is stored. Under
 * a backlog most have gone on by then.
 */
final class HeldRows {
  private static final long MOST_BYTES = 16 << 20;

  /** They may take one part in so many of the task's share of the cache, on top of it. */
  private static final int SHARE_OF_CACHE = 4;

  private record Held(long time, long rank, long offset, Row row, int bytes)
      implements Comparable<Held> {
    /** Among the rows of one partition and time, rounds rise with offsets. */
    @Override
    public int compareTo(Held other) {
      return time != other.time
          ? Long.compare(time, other.time)
          : Long.compare(offset, other.offset);
    }

    Position into(Position position) {
      position.set(time, rank, offset);
      return position;
    }
  }

  private final CacheBudget cache;
  private final StoredRows stored;

  /** Those that came after no later row, and so need no sorting. */
  private final ArrayDeque<Held> inOrder = new ArrayDeque<>();

  private final PriorityQueue<Held> stragglers = new PriorityQueue<>();
  private final Position scratch = new Position();
  private long bytes;
  private long mostBytes;

  HeldRows(TaskParts task, Input input, long inputRank) {
    cache = task.setup().cache();
    stored = new StoredRows(task, input, inputRank);
  }

  boolean isEmpty() {
    return bytes == 0 && stored.isEmpty();
  }

  /** The position of the earliest row, if there is one. It is good until the next call. */
  Position first() {
    return isStoredFirst() ? stored.first() : earlierQueue().element().into(scratch);
  }

  void add(Position position, Row row) {
    Held held = new Held(position.time(), position.rank(), position.offset(), row, row.heapBytes());
    (inOrder.isEmpty() || inOrder.getLast().compareTo(held) < 0 ? inOrder : stragglers).add(held);
    bytes += held.bytes();
    if (bytes > mostBytes) {
      store();
    }
  }

  Row removeFirst() {
    if (isStoredFirst()) {
      return stored.removeFirst();
    }
    Held held = earlierQueue().remove();
    bytes -= held.bytes();
    return held.row();
  }

  /** Moves all rows into the task's state. */
  void store() {
    mostBytes = Math.min(MOST_BYTES, cache.share() / SHARE_OF_CACHE);
    while (bytes > 0) {
      Held held = earlierQueue().remove();
      bytes -= held.bytes();
      stored.add(held.into(scratch), held.row());
    }
  }

  private boolean isStoredFirst() {
    return bytes == 0
        || (!stored.isEmpty()
            && stored.first().compareEvents(earlierQueue().element().into(scratch)) < 0);
  }

  private Queue<Held> earlierQueue() {
    return stragglers.isEmpty()
            || (!inOrder.isEmpty() && inOrder.element().compareTo(stragglers.element()) < 0)
        ? inOrder
        : stragglers;
  }
}
