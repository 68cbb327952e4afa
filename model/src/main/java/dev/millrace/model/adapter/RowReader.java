package dev.millrace.model.adapter;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An open input adapter. One thread uses it. */
public interface RowReader extends Closeable {
  /** The next row or record, or null if none came in time or the source has ended. */
  @Nullable Incoming next(Duration patience) throws IOException, InterruptedException;

  /** Whether nothing more will come. */
  default boolean hasEnded() {
    return false;
  }

  /**
   * Where to go on after all that {@link #next} has given. It is committed together with those
   * rows, so a source that can go back to it is read exactly once.
   */
  default String position() {
    return "";
  }
}
