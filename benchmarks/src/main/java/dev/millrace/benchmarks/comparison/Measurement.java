package dev.millrace.benchmarks.comparison;

import java.time.Duration;

/**
 * One run of one engine.
 *
 * @param cpu of the engine's process, without the broker's
 */
record Measurement(int rows, Duration time, Duration cpu) {
  double seconds() {
    return time.toNanos() / 1e9;
  }

  double rowsPerSecond() {
    return rows / seconds();
  }

  double cpuMicrosPerRow() {
    return cpu.toNanos() / 1e3 / rows;
  }
}
