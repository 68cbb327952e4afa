package dev.millrace.benchmarks.routines;

import static dev.millrace.benchmarks.task.StoredRun.ROWS_PER_COMMIT;

import dev.millrace.benchmarks.task.RowCost;
import dev.millrace.benchmarks.task.StoredRun;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time that one row takes through a task, with its share of the commits to RocksDB. */
@Warmup(iterations = 1, time = 8)
@Measurement(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls start().
public class RoutineCost extends RowCost {
  private static final int KEYS = 100;

  private static final String DECLARATIONS =
      """
      CREATE INPUT STREAM S SCHEMA (id LONG, k LONG, price FLOAT, pick LONG);
      WINDOW AGGREGATE mean(x FLOAT) : FLOAT {
        TABLE state(total FLOAT, n LONG) AS VALUES (0, 0);
        INITIALIZE: ITERATE: {
          UPDATE state SET total = total + x, n = n + 1;
          INSERT INTO RETURN SELECT total / n FROM state;
        }
        EXPIRE: { UPDATE state SET total = total - oldest(x), n = n - 1; }
      };
      AGGREGATE mean(x FLOAT) : FLOAT {
        TABLE state(total FLOAT, n LONG) AS VALUES (0, 0);
        INITIALIZE: ITERATE: {
          UPDATE state SET total = total + x, n = n + 1;
          INSERT INTO RETURN SELECT total / n FROM state;
        }
      };
      AGGREGATE look_up(row_id LONG, pick LONG, size LONG) : LONG {
        TABLE t(k LONG, v LONG) HASH(k);
        INITIALIZE: ITERATE: {
          INSERT INTO t VALUES (row_id, pick) WHERE row_id < size;
          INSERT INTO RETURN SELECT v FROM t WHERE k = CASE WHEN row_id < size THEN row_id ELSE pick % size END;
        }
      };
      """;

  /** A query, and how many rows fill its state. */
  public enum Shape {
    NO_AGGREGATE("price FROM S", 0),
    OVER_BUILT_IN("AVG(price) OVER (PARTITION BY k ROWS 999 PRECEDING) FROM S", 1_000 * KEYS),
    OVER_IN_SQL("mean(price) OVER (PARTITION BY k ROWS 999 PRECEDING) FROM S", 1_000 * KEYS),
    STREAM_BUILT_IN("AVG(price) FROM S GROUP BY k", KEYS),
    STREAM_IN_SQL("mean(price) FROM S GROUP BY k", KEYS),
    LOOK_UP_THOUSAND("look_up(id, pick, 1000) FROM S", 1_000),
    LOOK_UP_MILLION("look_up(id, pick, 1000000) FROM S", 1_000_000);

    private final String query;
    private final int filling;

    Shape(String query, int filling) {
      this.query = query;
      this.filling = filling;
    }
  }

  @Param public Shape shape;

  private final SplittableRandom random = new SplittableRandom(1);
  private StoredRun run;
  private long sent;

  @Setup
  public void start() throws IOException {
    run = new StoredRun(DECLARATIONS + "INSERT INTO Out SELECT " + shape.query);
    while (sent < shape.filling) {
      row();
    }
  }

  @Benchmark
  @OperationsPerInvocation(ROWS_PER_COMMIT)
  public long row() {
    for (int i = 0; i < ROWS_PER_COMMIT; i++) {
      Row row = new Row(4);
      row.setTime(sent * Micros.PER_MILLI);
      row.setLong(0, sent++);
      row.setLong(1, random.nextInt(KEYS));
      row.setDouble(2, random.nextInt(1_000_000) / 100.0);
      row.setLong(3, random.nextInt(Integer.MAX_VALUE));
      run.offer(row);
    }
    run.commit();
    return run.results();
  }

  /** Fails the benchmark unless each row had one result. */
  @TearDown
  public void stop() {
    run.close();
    if (run.results() != sent) {
      throw new IllegalStateException(
          shape + " gave " + run.results() + " results for " + sent + " rows");
    }
  }
}
