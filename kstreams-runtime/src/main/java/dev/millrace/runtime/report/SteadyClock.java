package dev.millrace.runtime.report;

/** The clock that never jumps. Its readings mean something only within this process. */
public final class SteadyClock {
  private static final long ORIGIN = System.nanoTime();

  private SteadyClock() {}

  public static long micros() {
    return (System.nanoTime() - ORIGIN) / 1_000;
  }
}
