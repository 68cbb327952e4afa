package dev.millrace.benchmarks.kafka;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One run of one engine.
 *
 * @param cpu of the engine's process, without the broker's
 * @param fault what was wrong with the output, or null if it was right
 */
record Measurement(int rows, Duration time, Duration cpu, @Nullable String fault) {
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
