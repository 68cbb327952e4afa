package dev.millrace.model.adapter;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * An open output adapter. One thread uses it. By default it gets each row at least once. It gets
 * each exactly once if it stores a batch's position atomically with the rows, and gives that back
 * from {@link #resume}.
 */
public interface RowWriter extends Closeable {
  /**
   * Says where to go on: a position of an earlier batch, or null for the first row of all.
   *
   * @param noted the position that the host last noted, which may be some batches behind
   */
  default @Nullable String resume(@Nullable String noted) throws IOException {
    return noted;
  }

  /** Returns once the rows are safe. If it throws, the writer is closed and opened again. */
  void write(Batch batch) throws IOException;
}
