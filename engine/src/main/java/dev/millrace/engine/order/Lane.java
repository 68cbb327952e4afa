package dev.millrace.engine.order;

import dev.millrace.engine.order.TaskRecords.Kind;
import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteReader;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The waiting rows and the mark of one sender. Its front is its next row, or else its mark.
 *
 * <p>Waiting frames are numbered from {@code head} to {@code end}. Those before {@code storedEnd}
 * are in the store; the newest are on the heap; after a commit a frame can be in both. A frame that
 * is used up before a commit is never written.
 */
final class Lane extends Contender {
  private final String name;
  private final @Nullable Arrival[] routes;
  private final TaskRecords records;
  private final Position mark = new Position();
  private final ArrayDeque<Frame> onHeap = new ArrayDeque<>();
  private long heapBytes;
  private long expectedNumber;
  private long head;
  private long storedEnd;
  private long end;
  private boolean changed;

  /** The head frame, at the columns of its next row; null if nothing waits. */
  private @Nullable ByteReader rows;

  private int route;
  private long taken;

  Lane(String name, @Nullable Arrival[] routes, TaskRecords records) {
    this.name = name;
    this.routes = routes;
    this.records = records;
    records.read(Kind.LANE, name, this::restore);
  }

  private void restore(ByteReader in) {
    mark.read(in);
    expectedNumber = in.readCount();
    head = in.readCount();
    end = in.readCount();
    storedEnd = end;
    long alreadyTaken = in.readCount();
    openHead();
    while (taken < alreadyTaken) {
      take();
    }
  }

  @Override
  protected boolean isReady() {
    return rows != null;
  }

  long heapBytes() {
    return heapBytes;
  }

  void receive(Frame frame) {
    if (frame.number() != expectedNumber) {
      throw new BrokenExchangeException(
          "frame %d from %s came where frame %d was due: the exchange topic has lost or gained records"
              .formatted(frame.number(), name, expectedNumber));
    }
    expectedNumber++;
    changed = true;
    if (frame.hasRows()) {
      requireNotBeforeMark(frame);
      onHeap.add(frame);
      heapBytes += frame.bytes().length;
      end++;
    }
    if (frame.mark().compareTo(mark) > 0) {
      mark.set(frame.mark());
    }
    if (rows == null) {
      openHead();
    }
  }

  /** Where the next row goes. */
  Arrival arrival() {
    Arrival arrival = route < routes.length ? routes[route] : null;
    if (arrival == null) {
      throw new BrokenExchangeException("a frame from " + name + " does not fit the plan");
    }
    return arrival;
  }

  /** Reads the next row and moves the front past it. */
  Row take() {
    ByteReader in = rows;
    if (in == null) {
      throw new IllegalStateException("no row waits");
    }
    Row row = arrival().codec().read(in);
    row.setTime(front.timestamp());
    taken++;
    changed = true;
    if (in.hasMore()) {
      readFront(in);
    } else {
      dropHead();
      openHead();
    }
    return row;
  }

  /** Moves the waiting frames from the heap to the store. */
  void spill() {
    storeFrames();
    onHeap.clear();
    heapBytes = 0;
  }

  void save() {
    if (!changed) {
      return;
    }
    changed = false;
    storeFrames();
    records.write(
        Kind.LANE,
        name,
        out -> {
          mark.write(out);
          out.writeCount(expectedNumber);
          out.writeCount(head);
          out.writeCount(end);
          out.writeCount(taken);
        });
  }

  private void storeFrames() {
    long index = end - onHeap.size();
    for (Frame frame : onHeap) {
      if (index >= storedEnd) {
        records.writeFrame(name, index, frame);
      }
      index++;
    }
    storedEnd = end;
  }

  private boolean headIsOnHeap() {
    return end - head == onHeap.size();
  }

  private void openHead() {
    taken = 0;
    if (head == end) {
      rows = null;
      front.set(mark);
      return;
    }
    Frame frame = headIsOnHeap() ? onHeap.element() : records.readFrame(name, head);
    ByteReader in = new ByteReader(frame.bytes(), frame.rowsAt());
    rows = in;
    front.set(Long.MIN_VALUE, 0, 0);
    readFront(in);
  }

  private void readFront(ByteReader in) {
    route = in.readSize();
    front.readNext(in);
  }

  private void dropHead() {
    if (headIsOnHeap()) {
      heapBytes -= onHeap.remove().bytes().length;
    }
    if (head < storedEnd) {
      records.deleteFrame(name, head);
    }
    head++;
  }

  private void requireNotBeforeMark(Frame frame) {
    ByteReader in = new ByteReader(frame.bytes(), frame.rowsAt());
    in.readSize();
    Position first = new Position();
    first.read(in);
    if (first.compareTo(mark) < 0) {
      throw new BrokenExchangeException(
          name + " sent a row at " + first + ", before its mark " + mark);
    }
  }
}
