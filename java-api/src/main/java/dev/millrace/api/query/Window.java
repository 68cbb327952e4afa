package dev.millrace.api.query;

import java.time.Duration;

/** Cuts a stream into slices, each of which gives its results once, when it closes. */
public sealed class Window permits TimeWindow {
  private final String clause;

  Window(String clause) {
    this.clause = clause;
  }

  /** Slices that follow each other, starting at the multiples of the size since 1970. */
  public static TimeWindow tumbling(Duration size) {
    return tumbling(size, Duration.ZERO);
  }

  /** The same, with every start moved by an offset. */
  public static TimeWindow tumbling(Duration size, Duration offset) {
    String moved = offset.isZero() ? "" : " OFFSET BY " + Ccl.interval(offset);
    return new TimeWindow("TUMBLING (" + Ccl.interval(size) + moved + ")", size, size);
  }

  /** Slices that start at the multiples of the slide. */
  public static TimeWindow sliding(Duration size, Duration slide) {
    return size.equals(slide)
        ? tumbling(size)
        : new TimeWindow(
            "SLIDING (" + Ccl.interval(size) + ", " + Ccl.interval(slide) + ")", size, slide);
  }

  /** One slice for every so many rows of a key. */
  public static Window tumblingRows(long size) {
    return new Window("TUMBLING (" + Ccl.rows(size) + ")");
  }

  /** The last {@code size} rows of a key, at every {@code slide} rows. */
  public static Window slidingRows(long size, long slide) {
    return new Window("SLIDING (" + Ccl.rows(size) + ", " + Ccl.rows(slide) + ")");
  }

  /** A slice that ends when a key has had no row for the gap. */
  public static Window session(Duration gap) {
    return new Window("SESSION (" + Ccl.interval(gap) + ")");
  }

  /** The clause in CCL. */
  @Override
  public final String toString() {
    return "WINDOW " + clause;
  }
}
