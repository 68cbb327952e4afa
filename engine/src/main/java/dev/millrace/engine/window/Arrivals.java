package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;

/** What every kind of window does for an arrival: its id, its age, its PREV values and its note. */
final class Arrivals {
  private static final Codec<long[]> COUNTER =
      Codecs.of((next, out) -> out.writeCount(next[0]), in -> new long[] {in.readCount()}, n -> 24);

  private final WindowListener listener;
  private final OperatorContext context;
  private final RowCodec columns;
  private final boolean ages;
  private final Single<long[]> nextId;
  private final PreviousRows previous;
  private final ByteWriter note = new ByteWriter();

  Arrivals(
      Reading reading,
      List<Integer> storedColumns,
      WindowListener listener,
      StateOwner state,
      OperatorContext context) {
    this.listener = listener;
    this.context = context;
    columns = new RowCodec(context.schema(reading.source().channel()).types(), storedColumns);
    ages = reading.ages();
    nextId = state.single("i", COUNTER, () -> new long[1]);
    previous = new PreviousRows(reading, state, context);
  }

  PreviousRows previous() {
    return previous;
  }

  /** The whole of it, for the one arrival of a step. */
  HeldRow take(Row row) {
    HeldRow held = number(row, 0);
    previous.arrive(row);
    annotate(held);
    return held;
  }

  /** Gives a row its id and its age. {@code ordinal} counts the arrivals of its step. */
  HeldRow number(Row row, int ordinal) {
    return new HeldRow(columns, nextId.edit()[0]++, ages ? age(ordinal) : Bytes.EMPTY, row);
  }

  /** The note is good until the next one is made. */
  void annotate(HeldRow held) {
    held.annotate(listener, note, false);
  }

  HeldRow read(ByteReader in) {
    return new HeldRow(columns, in);
  }

  private byte[] age(int ordinal) {
    ByteWriter age = new ByteWriter();
    age.writeRaw(context.age());
    // The first arrival, which is nearly always the only one, costs a single byte.
    age.writeByte(ordinal == 0 ? 0 : 1);
    if (ordinal > 0) {
      age.writeLong(ordinal);
    }
    return age.toBytes();
  }
}
