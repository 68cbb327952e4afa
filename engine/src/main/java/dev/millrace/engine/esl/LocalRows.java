package dev.millrace.engine.esl;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one local table of one group, by ids that rise in the order of insertion. It is a
 * part of the group's stored value.
 */
abstract sealed class LocalRows permits KeyedRows, QueuedRows {
  final TableShape shape;

  LocalRows(TableShape shape) {
    this.shape = shape;
  }

  abstract long size();

  /** The id of the row at a place, counted from the oldest. */
  abstract long idAt(long place);

  abstract Row rowAt(long place);

  /** An id above all that are in use. */
  abstract long newId();

  /** Adds a row after all others, under an id of the caller's. The row is not kept. */
  abstract void append(long id, Row row);

  /** Removes the row with this id, if it is still there. It is the oldest or the newest. */
  abstract void drop(long id);

  /** Inserts if there is no row before, and deletes if there is none after. */
  abstract void replace(long id, @Nullable Row before, @Nullable Row after);

  abstract void clear();

  abstract void write(ByteWriter out);

  abstract long heapBytes();

  /** Sets the first columns of the target to the oldest row, or to NULL. */
  void copyOldest(Row target) {
    Row oldest = size() == 0 ? null : rowAt(0);
    for (int column = 0; column < shape.types.size(); column++) {
      if (oldest == null) {
        target.setNull(column);
      } else {
        target.copy(column, oldest, column);
      }
    }
  }
}
