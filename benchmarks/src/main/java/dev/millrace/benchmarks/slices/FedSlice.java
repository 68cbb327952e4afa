package dev.millrace.benchmarks.slices;

import static dev.millrace.benchmarks.task.StoredRun.ROWS_PER_COMMIT;

import dev.millrace.benchmarks.task.StoredRun;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import java.io.IOException;
import java.util.SplittableRandom;

/** A slice that publishes every second, as one task on RocksDB, and the rows that feed it. */
final class FedSlice {
  private static final int KEYS = 100;

  private final int size;
  private final int rowsPerPane;
  private final SplittableRandom random = new SplittableRandom(1);
  private final StoredRun run;
  private long sent;

  /** Runs until its first slice is full. The slide is one second, so a size of 1 tumbles. */
  FedSlice(int size, int rowsPerPane) throws IOException {
    this.size = size;
    this.rowsPerPane = rowsPerPane;
    String text =
        """
        CREATE INPUT STREAM S SCHEMA (id LONG, price FLOAT);
        INSERT INTO Out SELECT id, COUNT(*), AVG(price), MIN(price), MAX(price)
        FROM S WINDOW SLIDING (%d SECONDS, 1 SECOND) GROUP BY id;
        """
            .formatted(size);
    run = new StoredRun(text);
    while (sent <= (size + 1L) * rowsPerSecond()) {
      feed();
    }
  }

  /** Sends the rows of one commit. */
  void feed() {
    for (int i = 0; i < ROWS_PER_COMMIT; i++) {
      Row row = new Row(2);
      row.setTime(sent * Micros.PER_SECOND / rowsPerSecond());
      row.setLong(0, sent++ % KEYS);
      row.setDouble(1, random.nextInt(1_000_000) / 100.0);
      run.offer(row);
    }
    run.commit();
  }

  /** Fails the benchmark unless each key was published every second, from a full slice. */
  void stop() {
    run.close();
    long counted = run.lastResult().getLong(1);
    if (run.results() != (sent - 1) / rowsPerSecond() * KEYS
        || counted != (long) size * rowsPerPane) {
      throw new IllegalStateException(
          "%d rows gave %d results, the last of %d rows".formatted(sent, run.results(), counted));
    }
  }

  long rowsPerSecond() {
    return (long) KEYS * rowsPerPane;
  }
}
