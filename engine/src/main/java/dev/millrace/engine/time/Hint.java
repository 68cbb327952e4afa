package dev.millrace.engine.time;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;

/**
 * What one input partition tells the others. Losing a hint, or getting it late, only delays a
 * promise.
 *
 * @param newest its newest row, which for a REFERENCE partition has no time of its own
 * @param quietSince when it last accepted a timed row, or began to run, on the steady clock
 * @param readToEndAt when it was last known to have been read to its end, or {@link #NEVER}
 */
public record Hint(
    int input, int partition, Moment newest, Moment promise, long quietSince, long readToEndAt) {
  public static final long NEVER = Long.MIN_VALUE;

  private static final int VERSION = 1;

  /** Writes the two instants as ages, so that no two machines' clocks are ever compared. */
  public void write(long now, ByteWriter out) {
    out.writeByte(VERSION);
    out.writeCount(input);
    out.writeCount(partition);
    newest.write(out);
    promise.write(out);
    out.writeSigned(now - quietSince);
    out.writeSigned(readToEndAt == NEVER ? NEVER : now - readToEndAt);
  }

  public static Hint read(long now, ByteReader in) {
    int version = in.readByte();
    if (version != VERSION) {
      throw new IllegalArgumentException("a hint has the unknown format version " + version);
    }
    int input = in.readSize();
    int partition = in.readSize();
    Moment newest = Moment.read(in);
    Moment promise = Moment.read(in);
    long quietSince = now - in.readSigned();
    long age = in.readSigned();
    return new Hint(
        input, partition, newest, promise, quietSince, age == NEVER ? NEVER : now - age);
  }
}
