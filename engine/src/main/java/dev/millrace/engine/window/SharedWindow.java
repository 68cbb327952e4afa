package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.window.Twins.Twin;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One stored window for several {@link Twins}. The first reader whose turn comes makes the step,
 * which goes into a journal; each reader hears it from there in its own turn, exactly as it would
 * from a private copy.
 *
 * <p>All readers meet the same steps in the same order. For one step to overtake another, a reader
 * would have to trigger a write to its own window, and a loop of triggers does not compile.
 */
final class SharedWindow implements WindowListener {
  /** How a record of the journal begins. A row follows all but the last. */
  private static final int KEPT = 0;

  private static final int NOT_KEPT = 1;
  private static final int RETURNED = 2;
  private static final int REMOVED = 3;
  private static final int DUE = 4;
  private static final int END_OF_STEP = 5;

  private final Contents contents;
  private final RowCodec columns;
  private final Single<Journal> journal;
  private final ByteWriter record = new ByteWriter();

  private SharedWindow(
      Sharing.Group group, Reading first, StateOwner state, OperatorContext context) {
    List<Type> types = context.schema(first.source().channel()).types();

    List<Integer> all = IntStream.range(0, group.width()).boxed().toList();
    columns = new RowCodec(types, all);
    journal =
        state.single(
            "j",
            Codecs.of(
                Journal::write, in -> new Journal(in, state), Journal::heapBytes, Journal::isEmpty),
            () -> new Journal(group.twins().size(), state));
    Reading whole = new Reading(first.operator(), first.index(), first.phase(), all, group.ages());
    contents = Contents.of(whole, this, state, context);
  }

  /** The shared window as one of the twins sees it. */
  static Contents view(
      Sharing.Group group, Reading reading, WindowListener listener, OperatorContext context) {
    SharedWindow shared =
        context.shared(
            group.owner(),
            SharedWindow.class,
            state -> new SharedWindow(group, reading, state, context));
    return shared
    .new View(group.twins().indexOf(new Twin(reading.operator(), reading.index())), listener);
  }

  @Override
  public void arrived(HeldRow row, boolean kept) {
    append(kept ? KEPT : NOT_KEPT, row);
  }

  @Override
  public void returned(HeldRow row) {
    append(RETURNED, row);
  }

  @Override
  public void removed(HeldRow row, boolean due) {
    append(due ? DUE : REMOVED, row);
  }

  private void append(int kind, @Nullable HeldRow row) {
    record.clear();
    record.writeByte(kind);
    if (row != null) {
      row.write(record);
    }
    journal.edit().append(record);
  }

  private final class View implements Contents {
    private final int reader;
    private final WindowListener listener;
    private final ByteWriter note = new ByteWriter();

    View(int reader, WindowListener listener) {
      this.reader = reader;
      this.listener = listener;
    }

    @Override
    public void insert(Row row) {
      if (!journal.get().hasUnread(reader)) {
        contents.insert(row);
        append(END_OF_STEP, null);
      }
      hearStep(row);
    }

    @Override
    public void edit(int index, Row trigger) {
      if (!journal.get().hasUnread(reader)) {
        contents.edit(index, trigger);
        append(END_OF_STEP, null);
      }
      hearStep(null);
    }

    @Override
    public long nextDeadline() {
      Journal changes = journal.get();
      return changes.hasUnread(reader) ? changes.instant : contents.nextDeadline();
    }

    @Override
    public boolean expire(long time) {
      Journal changes = journal.edit();
      changes.instant = time;
      if (!hearExpiry(changes)) {
        return false;
      }
      boolean whole = contents.expire(time);
      return hearExpiry(changes) && whole;
    }

    /** Hears a piece of the journal, and says whether that was all of it. */
    private boolean hearExpiry(Journal changes) {
      for (int count = 0; count < RunningWindow.PIECE && changes.hasUnread(reader); count++) {
        ByteReader in = changes.next(reader);
        hear(in.readByte(), new HeldRow(columns, in));
      }
      return !changes.hasUnread(reader);
    }

    /** {@code inserted} is the step's arrival, if the reader has it already. */
    private void hearStep(@Nullable Row inserted) {
      Journal changes = journal.edit();
      while (true) {
        ByteReader in = changes.next(reader);
        int kind = in.readByte();
        if (kind == END_OF_STEP) {
          return;
        }
        HeldRow row = new HeldRow(columns, in);
        if (inserted != null && isArrival(kind)) {
          row.setDecoded(inserted);
        }
        hear(kind, row);
      }
    }

    private void hear(int kind, HeldRow row) {
      row.annotate(listener, note, !isArrival(kind));
      if (isArrival(kind)) {
        row.reportArrival(listener, kind == KEPT);
      } else if (kind == RETURNED) {
        row.reportReturn(listener);
      } else {
        row.reportRemoval(listener, kind == DUE);
      }
    }
  }

  private static boolean isArrival(int kind) {
    return kind == KEPT || kind == NOT_KEPT;
  }
}
