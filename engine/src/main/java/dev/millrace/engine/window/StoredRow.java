package dev.millrace.engine.window;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;

/** A row of a {@link GeneralWindow}, with the keys that were worked out as it arrived. */
final class StoredRow {
  final long deadline;

  /** The values of PER. The rows that share them are a pane. */
  final byte[] pane;

  /** The values of BY. */
  final byte[] by;

  /** The keys that PREV has it under. */
  byte[] previousKeys = Bytes.EMPTY;

  final HeldRow held;

  /** Of an arrival, during its step. */
  Places.Place place = Places.Place.NOWHERE;

  StoredRow(long deadline, byte[] pane, byte[] by, HeldRow held) {
    this.deadline = deadline;
    this.pane = pane;
    this.by = by;
    this.held = held;
  }

  StoredRow(byte[] record, Arrivals format) {
    ByteReader in = new ByteReader(record);
    deadline = in.readLong();
    pane = in.readBytes();
    by = in.readBytes();
    previousKeys = in.readBytes();
    held = format.read(in);
  }

  static long deadlineOf(ByteReader record) {
    return record.readLong();
  }

  long id() {
    return held.id();
  }

  void write(ByteWriter out) {
    out.writeLong(deadline);
    out.writeBytes(pane);
    out.writeBytes(by);
    out.writeBytes(previousKeys);
    held.write(out);
  }
}
