package dev.millrace.connectors.file;

import dev.millrace.model.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stream that fits a file.
 *
 * @param timeFormat the TIMESTAMP FORMAT that it needs, if any
 */
public record Sample(
    long rows, List<Field> fields, @Nullable Time time, @Nullable String timeFormat) {
  /** A column, with its PATH if its name will not find it. */
  public record Field(String name, Type type, @Nullable String path, @Nullable String remark) {}

  /**
   * The TIMESTAMP COLUMN.
   *
   * @param disorder the furthest that a row is behind an earlier one, in microseconds
   */
  public record Time(String column, long disorder, long rowsBehind) {}
}
