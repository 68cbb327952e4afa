package dev.millrace.model.window;

import dev.millrace.model.Micros;

/** How a WINDOW clause cuts its rows into slices. Times are in microseconds. */
public sealed interface Slicing {
  <R> R accept(Visitor<R> visitor);

  /** One method for each way to cut. */
  interface Visitor<R> {
    R byTime(ByTime slices);

    R bySession(BySession sessions);

    R byRows(ByRows slices);
  }

  /**
   * Slices of {@code size} that start at the multiples of {@code slide}, plus the offset. Their
   * starts and ends cut time into <i>panes</i>, and each slice is a run of whole panes.
   */
  record ByTime(long size, long slide, long offset) implements Slicing {
    public ByTime {
      if (size <= 0 || slide <= 0) {
        throw new IllegalArgumentException("a size and a slide are positive");
      }
      offset = Math.floorMod(offset, slide);
    }

    public boolean tumbles() {
      return size == slide;
    }

    public Schedule.Every starts() {
      return new Schedule.Every(slide, offset);
    }

    public Schedule.Every ends() {
      return new Schedule.Every(slide, offset - (slide - size % slide));
    }

    /** Whether a slice holds this instant. Slices shorter than their slide leave gaps. */
    public boolean covers(long time) {
      return sinceStart(time) < size;
    }

    public boolean hasEndAt(long time) {
      return sinceStart(time) == size % slide;
    }

    /** The end of the pane that holds this instant; Long.MAX_VALUE if it has none. */
    public long paneEnd(long time) {
      return Math.min(starts().after(time), ends().after(time));
    }

    /** The end of the last slice that holds an instant, which must be covered. */
    public long lastEnd(long time) {
      return Micros.plus(time, size - sinceStart(time));
    }

    /** Tumbling slices that close when these do, and so hold the results of one each. */
    public ByTime ofResults() {
      return new ByTime(slide, slide, ends().offset());
    }

    private long sinceStart(long time) {
      return Math.floorMod(Math.floorMod(time, slide) - offset, slide);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.byTime(this);
    }
  }

  /** For each group, runs of rows that are less than {@code gap} apart. */
  record BySession(long gap) implements Slicing {
    public BySession {
      if (gap <= 0) {
        throw new IllegalArgumentException("a gap is positive");
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.bySession(this);
    }
  }

  /** For each group, its last {@code size} rows: after that many, and then every {@code slide}. */
  record ByRows(long size, long slide) implements Slicing {
    public ByRows {
      if (size <= 0 || slide <= 0) {
        throw new IllegalArgumentException("a size and a slide are positive");
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.byRows(this);
    }
  }
}
