package dev.millrace.connectors.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of a file in one format. */
interface RowSource {
  /** Null at the end. */
  @Nullable FileRecord next() throws IOException;
}
