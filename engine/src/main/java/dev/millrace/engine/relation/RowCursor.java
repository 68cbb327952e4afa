package dev.millrace.engine.relation;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Walks the rows of one index that have a key, oldest first. The index stays still meanwhile. */
public interface RowCursor {
  /** Starts again, before the first row with this key. It does not keep the buffer. */
  void seek(ByteWriter key);

  /** The same, where the key is that of one column of a row. */
  default void seek(ByteWriter key, @Nullable Row row, int column) {
    seek(key);
  }

  /** Starts again if it knows the column's value from a recent {@code seek}, and says so. */
  default boolean seekRecent(@Nullable Row row, int column) {
    return false;
  }

  /** Moves to the next row, and says whether there is one. */
  boolean next();

  Row row();

  /** Tells the row from the others of its source, and rises with age. */
  long id();
}
