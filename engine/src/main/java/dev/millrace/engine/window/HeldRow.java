package dev.millrace.engine.window;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A row as a window reports it. It is good only during that call, though the {@link #row()} and
 * {@link #age()} that it gives may be kept.
 */
public final class HeldRow {
  private final RowCodec columns;
  private final long id;
  private final long time;
  private final byte[] age;
  private @Nullable Row row;
  private byte[] stored = Bytes.EMPTY;
  private int columnsStart;
  private byte[] note = Bytes.EMPTY;
  private int noteStart;
  private int noteLength;
  private boolean wanted = true;

  HeldRow(RowCodec columns, long id, byte[] age, Row row) {
    this.columns = columns;
    this.id = id;
    this.time = row.time();
    this.age = age;
    this.row = row;
  }

  /** Reads what {@link #write} wrote. The columns are decoded only if they are asked for. */
  HeldRow(RowCodec columns, ByteReader in) {
    this.columns = columns;
    time = in.readLong();
    id = in.readCount();
    int ageLength = in.readSize();
    age = ageLength == 0 ? Bytes.EMPTY : new byte[ageLength];
    System.arraycopy(in.array(), in.offset(), age, 0, ageLength);
    in.skip(ageLength);
    int noteSize = in.readSize();
    wanted = noteSize > 0;
    noteLength = wanted ? noteSize - 1 : 0;
    note = in.array();
    noteStart = in.offset();
    stored = in.array();
    columnsStart = noteStart + noteLength;
  }

  /** Not negative, never used again by this window in this task, and greater for a later row. */
  public long id() {
    return id;
  }

  /** Orders rows oldest first across tasks; empty unless the reading asks for ages. */
  public byte[] age() {
    return age;
  }

  /** An arrival whole; later, its timestamp and at least the columns that the reading names. */
  public Row row() {
    Row decoded = row;
    if (decoded == null) {
      decoded = columns.read(new ByteReader(stored, columnsStart));
      decoded.setTime(time);
      row = decoded;
    }
    return decoded;
  }

  /** What {@link WindowListener#annotate} wrote for this row. */
  public ByteReader note() {
    return new ByteReader(note, noteStart);
  }

  public byte[] noteBytes() {
    return Arrays.copyOfRange(note, noteStart, noteStart + noteLength);
  }

  /** Has the listener write the note, into a buffer that must stay as it is while this is used. */
  void annotate(WindowListener listener, ByteWriter buffer, boolean again) {
    buffer.clear();
    wanted = listener.annotate(row(), buffer, again);
    note = buffer.array();
    noteStart = 0;
    noteLength = wanted ? buffer.size() : 0;
  }

  /** Spares decoding the row. */
  void setDecoded(Row decoded) {
    row = decoded;
  }

  boolean isWanted() {
    return wanted;
  }

  void reportArrival(WindowListener listener, boolean kept) {
    if (wanted) {
      listener.arrived(this, kept);
    }
  }

  void reportReturn(WindowListener listener) {
    if (wanted) {
      listener.returned(this);
    }
  }

  void reportRemoval(WindowListener listener, boolean due) {
    if (wanted) {
      listener.removed(this, due);
    }
  }

  void write(ByteWriter out) {
    out.writeLong(time);
    out.writeCount(id);
    out.writeBytes(age);
    out.writeCount(wanted ? noteLength + 1 : 0);
    out.writeRaw(note, noteStart, noteLength);
    columns.write(row(), out);
  }
}
