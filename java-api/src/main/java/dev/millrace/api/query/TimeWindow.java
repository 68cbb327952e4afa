package dev.millrace.api.query;

import java.time.Duration;

/** Slices whose bounds depend on time alone, so that two streams can share them. */
public final class TimeWindow extends Window {
  final Duration size;
  private final Duration slide;

  TimeWindow(String clause, Duration size, Duration slide) {
    super(clause);
    this.size = size;
    this.slide = slide;
  }

  /** Whether both slide, and alike. */
  boolean slidesWith(Window other) {
    return slide.compareTo(Duration.ZERO) > 0
        && !size.equals(slide)
        && toString().equals(other.toString());
  }

  /** Tumbling slices that end where these do, so that each holds the results of one of these. */
  TimeWindow ends() {
    return tumbling(slide, size.minus(slide.multipliedBy(size.dividedBy(slide))));
  }
}
