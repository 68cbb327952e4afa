package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Accumulators;
import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.model.Row;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The ended panes of one group, as a queue made of two stacks. New panes go on the back, whose
 * total is kept. When the front runs out the back is turned over onto it, and each record there
 * holds the total of its pane and all newer ones of the front. So the total of all panes takes one
 * merge, and a pane is merged twice in its life, however many slices it is in. Nothing is ever
 * subtracted.
 *
 * <p>A record is the end of a pane, and then totals.
 */
final class Panes {
  private final Aggregation aggregation;
  private final PagedDeque front;
  private final PagedDeque back;
  private Accumulators backTotal;

  /** The {@link LooseValues} of the newest row; empty if none are used. */
  byte[] newest = Bytes.EMPTY;

  /** Not stored. */
  @Nullable Row keyValues;

  Panes(Aggregation aggregation, StateOwner state) {
    this(aggregation, state.newDeque(), state.newDeque(), aggregation.newGroup());
  }

  private Panes(Aggregation aggregation, PagedDeque front, PagedDeque back, Accumulators total) {
    this.aggregation = aggregation;
    this.front = front;
    this.back = back;
    this.backTotal = total;
  }

  static Codec<Panes> codec(Aggregation aggregation, StateOwner state) {
    return Codecs.of(
        Panes::write,
        in -> {
          Panes panes =
              new Panes(
                  aggregation, state.readDeque(in), state.readDeque(in), aggregation.read(in));
          panes.newest = in.readBytes();
          return panes;
        },
        Panes::heapBytes);
  }

  boolean isEmpty() {
    return front.isEmpty() && back.isEmpty();
  }

  /** The end of the oldest pane. There must be one. */
  long oldestEnd() {
    return (front.isEmpty() ? back.first() : front.last()).readSigned();
  }

  /** Adds the newest pane. */
  void add(long end, Accumulators totals, ByteWriter buffer) {
    push(back, end, totals, buffer);
    aggregation.merge(backTotal, totals);
  }

  /** The totals of all panes, to be read only. */
  Accumulators total() {
    if (front.isEmpty()) {
      return backTotal;
    }
    ByteReader oldest = front.last();
    oldest.readSigned();
    Accumulators total = aggregation.read(oldest);
    aggregation.merge(total, backTotal);
    return total;
  }

  /** Drops the panes that end by this time, and says how many it had to turn over for that. */
  long dropUntil(long time, ByteWriter buffer) {
    long turned = 0;
    while (!isEmpty() && oldestEnd() <= time) {
      if (front.isEmpty()) {
        turned += back.size();
        turnOver(buffer);
      }
      front.removeLast();
    }
    return turned;
  }

  private void turnOver(ByteWriter buffer) {
    Accumulators newer = aggregation.newGroup();
    while (!back.isEmpty()) {
      ByteReader record = back.last();
      long end = record.readSigned();
      Accumulators total = aggregation.read(record);
      back.removeLast();
      aggregation.merge(total, newer);
      push(front, end, total, buffer);
      newer = total;
    }
    backTotal = aggregation.newGroup();
  }

  private void push(PagedDeque stack, long end, Accumulators totals, ByteWriter buffer) {
    buffer.clear();
    buffer.writeSigned(end);
    aggregation.write(totals, buffer);
    stack.addLast(buffer);
  }

  private void write(ByteWriter out) {
    front.write(out);
    back.write(out);
    aggregation.write(backTotal, out);
    out.writeBytes(newest);
  }

  private long heapBytes() {
    return 56L
        + front.heapBytes()
        + back.heapBytes()
        + aggregation.heapBytes(backTotal)
        + newest.length
        + (keyValues == null ? 0 : keyValues.heapBytes());
  }
}
