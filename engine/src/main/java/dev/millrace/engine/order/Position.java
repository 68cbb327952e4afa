package dev.millrace.engine.order;

import dev.millrace.engine.operator.Phase;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.util.Arrays;

/**
 * A place in the sequential run: an event, and the path from it to one delivery.
 *
 * <p>The event is a time, a rank and an offset. The rank packs the round, the phase, and either an
 * input and its partition or an operator's turn and the step within it. The path alternates between
 * which result was published and which reader got it, in bytes that sort as the run does.
 *
 * <p>Positions are reused rather than allocated, so whoever keeps one copies it.
 */
public final class Position implements Comparable<Position> {
  /** Rounds stop rising here. */
  public static final int LAST_ROUND = (1 << 26) - 1;

  private static final int MINOR_BITS = 16;
  private static final int MAJOR_BITS = 18;
  private static final int PHASE_SHIFT = MINOR_BITS + MAJOR_BITS;
  private static final int ROUND_SHIFT = PHASE_SHIFT + 3;
  private static final int ONE_BYTE_ORDINALS = 0xF0;
  private static final Phase[] PHASES = Phase.values();

  private long time = Long.MIN_VALUE;
  private long rank;
  private long offset;
  private final ByteWriter path = new ByteWriter(16);

  /** The rank of an event in round 0. */
  @SuppressWarnings("EnumOrdinal") // The phases are declared in the order in which they happen.
  public static long rank(Phase phase, int major, int minor) {
    if (major >>> MAJOR_BITS != 0 || minor >>> MINOR_BITS != 0) {
      throw new IllegalArgumentException("no rank for " + major + " and " + minor);
    }
    return (long) phase.ordinal() << PHASE_SHIFT | (long) major << MINOR_BITS | minor;
  }

  /** A rank of round 0, moved to another round. */
  public static long inRound(long rank, int round) {
    return rank | (long) round << ROUND_SHIFT;
  }

  /** Becomes an event, with an empty path. */
  public void set(long time, long rank, long offset) {
    this.time = time;
    this.rank = rank;
    this.offset = offset;
    path.clear();
  }

  public void set(Position other) {
    set(other.time, other.rank, other.offset);
    path.writeRaw(other.path.array(), 0, other.path.size());
  }

  public Position copy() {
    Position copy = new Position();
    copy.set(this);
    return copy;
  }

  public long time() {
    return time;
  }

  public long rank() {
    return rank;
  }

  public long offset() {
    return offset;
  }

  public Phase phase() {
    return PHASES[(int) (rank >>> PHASE_SHIFT) & 7];
  }

  /** The input of an input row, or the turn of a timer. */
  public int major() {
    return (int) (rank >>> MINOR_BITS) & ((1 << MAJOR_BITS) - 1);
  }

  /** The partition of an input row, or the step of a timer. */
  public int minor() {
    return (int) rank & ((1 << MINOR_BITS) - 1);
  }

  /** The timestamp of every row that follows from this event, so frames need not carry it. */
  public long timestamp() {
    return phase() == Phase.CLOSE ? time - 1 : time;
  }

  /** The length of the path, to go {@link #back} to. */
  public int depth() {
    return path.size();
  }

  public void back(int depth) {
    path.truncate(depth);
  }

  public void descend(long ordinal) {
    if (ordinal < ONE_BYTE_ORDINALS) {
      path.writeByte((int) ordinal);
      return;
    }
    int length = Long.BYTES - Long.numberOfLeadingZeros(ordinal) / Byte.SIZE;
    path.writeByte(ONE_BYTE_ORDINALS + length);
    for (int i = length - 1; i >= 0; i--) {
      path.writeByte((int) (ordinal >>> (i * Byte.SIZE)));
    }
  }

  public void descend(byte[] order) {
    path.writeRaw(order);
  }

  @Override
  public int compareTo(Position other) {
    int order = compareEvents(other);
    return order != 0
        ? order
        : Arrays.compareUnsigned(
            path.array(), 0, path.size(), other.path.array(), 0, other.path.size());
  }

  /** Compares without the paths. */
  public int compareEvents(Position other) {
    if (time != other.time) {
      return time < other.time ? -1 : 1;
    }
    return rank != other.rank ? Long.compare(rank, other.rank) : Long.compare(offset, other.offset);
  }

  /** Bytes that sort, unsigned, as positions do, and of which none is a prefix of another. */
  public byte[] toSortable() {
    ByteWriter out = new ByteWriter(3 * Long.BYTES + 2 * path.size() + 1);
    out.writeSortableLong(time);
    out.writeLong(rank);
    out.writeLong(offset);
    KeyCodec.writeTerminated(path.array(), path.size(), out);
    return out.toBytes();
  }

  public void write(ByteWriter out) {
    writeAfter(new Position(), out);
  }

  public void read(ByteReader in) {
    set(Long.MIN_VALUE, 0, 0);
    readNext(in);
  }

  /** Writes how this differs from the position written before it: a few bytes, as a rule. */
  void writeAfter(Position previous, ByteWriter out) {
    out.writeCount(time - previous.time);
    out.writeCount(rank ^ previous.rank);
    out.writeSigned(offset - previous.offset);
    out.writeCount(path.size());
    out.writeRaw(path.array(), 0, path.size());
  }

  /** Becomes the position that was written after this one. */
  void readNext(ByteReader in) {
    set(time + in.readCount(), rank ^ in.readCount(), offset + in.readSigned());
    int length = in.readSize();
    path.writeRaw(in.array(), in.offset(), length);
    in.skip(length);
  }

  @Override
  public String toString() {
    return "(%d round %d %s %d/%d@%d %s)"
        .formatted(
            time,
            rank >>> ROUND_SHIFT,
            phase(),
            major(),
            minor(),
            offset,
            Arrays.toString(path.toBytes()));
  }
}
