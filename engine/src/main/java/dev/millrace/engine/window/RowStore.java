package dev.millrace.engine.window;

import dev.millrace.engine.operator.Timer;
import dev.millrace.model.window.Lifetime;
import dev.millrace.state.Deadlines;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link GeneralWindow} by id, and the order in which they fall due. */
final class RowStore {
  private final Arrivals format;
  private final Single<PagedMap> rows;

  /** Only under KEEP FOR: otherwise rows fall due in the order of their ids. */
  private final @Nullable Deadlines deadlines;

  private final ByteWriter record = new ByteWriter();

  RowStore(@Nullable Lifetime lifetime, Arrivals format, StateOwner state) {
    this.format = format;
    rows = state.map("r");
    deadlines = lifetime instanceof Lifetime.PerRow ? state.deadlines("d") : null;
  }

  void add(StoredRow row) {
    record.clear();
    row.write(record);
    byte[] id = IdKeys.of(row.id());
    rows.edit().put(id, record.toBytes());
    if (deadlines != null) {
      deadlines.add(row.deadline, id, Bytes.EMPTY);
    }
  }

  StoredRow get(long id) {
    return read(rows.get().get(IdKeys.of(id)));
  }

  StoredRow remove(long id) {
    byte[] key = IdKeys.of(id);
    StoredRow row = read(rows.edit().remove(key));
    if (deadlines != null) {
      deadlines.remove(row.deadline, key);
    }
    return row;
  }

  long nextDeadline() {
    if (deadlines != null) {
      return deadlines.earliest();
    }
    PagedMap all = rows.get();
    return all.isEmpty() ? Timer.NEVER : StoredRow.deadlineOf(all.first().readValue());
  }

  /** Removes the oldest of the rows that are due, if there is one. */
  @Nullable StoredRow pollDue(long time) {
    if (deadlines != null) {
      Deadlines.Due due = deadlines.poll(time);
      return due == null ? null : read(rows.edit().remove(due.key()));
    }
    return nextDeadline() > time ? null : read(rows.edit().remove(rows.get().first().key()));
  }

  private StoredRow read(byte @Nullable [] stored) {
    return new StoredRow(Objects.requireNonNull(stored, "a window has lost a row"), format);
  }
}
