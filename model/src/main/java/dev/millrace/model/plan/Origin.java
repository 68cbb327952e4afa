package dev.millrace.model.plan;

import org.jspecify.annotations.Nullable;

/**
 * Where in a record a column of an input stream is.
 *
 * @param path the PATH within the value or the key, or the name of the header
 */
public record Origin(Part part, @Nullable String path) {
  /** The field of the value that is named like the column. */
  public static final Origin BY_NAME = new Origin(Part.VALUE, null);

  /** A part of a record. */
  public enum Part {
    VALUE,
    KEY,
    HEADER,
    TIMESTAMP,
    TOMBSTONE
  }
}
