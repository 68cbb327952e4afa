package dev.millrace.runtime.streams;

import dev.millrace.engine.task.Budget;
import dev.millrace.runtime.report.SteadyClock;

/** A budget of time, which looks at the clock only now and then. */
final class TimeSlice implements Budget {
  private static final long WORK_BETWEEN_LOOKS = 128;

  private long deadline;
  private long work;
  private boolean over;

  TimeSlice until(long steadyMicros) {
    deadline = steadyMicros;
    work = 0;
    over = false;
    return this;
  }

  @Override
  public boolean spend(long done) {
    work += done;
    if (work >= WORK_BETWEEN_LOOKS) {
      work = 0;
      over = SteadyClock.micros() >= deadline;
    }
    return !over;
  }
}
