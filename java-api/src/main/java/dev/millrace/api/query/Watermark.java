package dev.millrace.api.query;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the rows of an input stream get their time from. */
public final class Watermark {
  private final @Nullable String column;
  private final List<String> properties;

  private Watermark(@Nullable String column, List<String> properties) {
    this.column = column;
    this.properties = properties;
  }

  /**
   * From a TIMESTAMP column. Rows up to {@code lateness} behind the newest are put in order, and
   * later ones go to the error stream.
   */
  public static Watermark eventTime(String column, Duration lateness) {
    return new Watermark(
        column,
        List.of(
            "TIMESTAMP COLUMN = " + Ccl.name(column),
            "OUT OF ORDER DELAY = " + Ccl.interval(lateness)));
  }

  /** From the moment that a row is published. */
  public static Watermark ingestionTime() {
    return new Watermark(null, List.of());
  }

  /** How the column is written: a {@code java.time} pattern, or a unit such as {@code seconds}. */
  public Watermark format(String format) {
    return new Watermark(
        column, Lists.concat(properties, List.of("TIMESTAMP FORMAT = " + Ccl.string(format))));
  }

  @Nullable String column() {
    return column;
  }

  List<String> properties() {
    return properties;
  }
}
