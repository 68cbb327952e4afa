package dev.millrace.engine.relation;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteWriter;

/** Walks the rows of one index that have a key, oldest first. The index stays still meanwhile. */
public interface RowCursor {
  /** Starts again, before the first row with this key. It does not keep the buffer. */
  void seek(ByteWriter key);

  /** Moves to the next row, and says whether there is one. */
  boolean next();

  Row row();

  /** Tells the row from the others of its source, and rises with age. */
  long id();
}
