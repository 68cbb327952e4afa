package dev.millrace.engine.time;

import dev.millrace.engine.order.Position;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;

/**
 * A timestamp and a round. Rows with one timestamp are in round 0 until a quiet spell releases
 * them; any that come later with that timestamp are in the next round, and so follow them.
 */
public record Moment(long time, int round) implements Comparable<Moment> {
  /** Before every row. */
  public static final Moment NONE = new Moment(Long.MIN_VALUE, 0);

  public boolean isNone() {
    return time == Long.MIN_VALUE;
  }

  public boolean isAfter(Moment other) {
    return compareTo(other) > 0;
  }

  public Moment orLater(Moment other) {
    return other.isAfter(this) ? other : this;
  }

  public Moment orEarlier(Moment other) {
    return isAfter(other) ? other : this;
  }

  /** Before every event of this moment, and after all those of earlier ones. */
  public Position start() {
    Position start = new Position();
    start.set(time, Position.inRound(0, round), 0);
    return start;
  }

  public Moment nextRound() {
    return new Moment(time, Math.min(round + 1, Position.LAST_ROUND));
  }

  @Override
  public int compareTo(Moment other) {
    return time != other.time
        ? Long.compare(time, other.time)
        : Integer.compare(round, other.round);
  }

  public void write(ByteWriter out) {
    out.writeLong(time);
    out.writeCount(round);
  }

  public static Moment read(ByteReader in) {
    return new Moment(in.readLong(), in.readSize());
  }
}
