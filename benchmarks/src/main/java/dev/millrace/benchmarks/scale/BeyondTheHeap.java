package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.engine.Digest;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Trade;
import dev.millrace.benchmarks.scale.Backlogs.Cost;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/** Work that must keep more than fits the heap: a large table, and rows that wait their turn. */
record BeyondTheHeap(Node node, int divisor) {
  private static final int TABLE_ROWS = 5_000_000;
  private static final int TABLE_NOTE = 1_000;
  private static final int LOOK_UPS = 500_000;

  private static final String TABLE =
      """
      CREATE LOCAL STREAM Notes AS SELECT sensor, amount, note FROM Readings WHERE note IS NOT NULL;
      CREATE LOCAL STREAM Questions AS SELECT sensor FROM Readings WHERE note IS NULL;
      INSERT INTO Answers SELECT N.note AS name, Q.sensor AS n, N.amount AS total
      FROM Questions Q JOIN Notes N KEEP LAST PER sensor ON Q.sensor = N.sensor;
      """;

  private static final int BACKFILL_ROWS = 6_000_000;
  private static final int BACKFILL_NOTE = 500;
  private static final long SPACING_MILLIS = 20;
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long SLICE_MILLIS = Duration.ofMinutes(10).toMillis();

  /** LAST depends on the order, so whole rows cross the exchange, and wait behind it. */
  private static final String SLICES =
      """
      INSERT INTO Latest SELECT LAST(note) AS name, COUNT(*) AS n, SUM(amount) AS total
      FROM Readings WINDOW TUMBLING (10 MINUTES) GROUP BY site;
      """;

  /** Fills a table with one row for each sensor, and then asks it for sensors at random. */
  void measureState() throws IOException, InterruptedException {
    int sensors = TABLE_ROWS / divisor;
    try (Project project = new Project(node, Broker.PARTITIONS, Reading.STREAM + TABLE);
        Backlogs backlogs = new Backlogs(node, project)) {
      for (int row = 0; row < sensors; row++) {
        int sensor = scatter(row, sensors);
        backlogs.add(noted(Trade.FIRST_MILLI + row, sensor, sensor, TABLE_NOTE));
      }
      release("filling the table", backlogs, Trade.FIRST_MILLI + sensors);
      Digest expected = new Digest();
      int end = sensors + LOOK_UPS / divisor;
      for (int row = sensors; row < end; row++) {
        Reading question = Reading.number(row, sensors);
        backlogs.add(question);
        Reading answer = noted(0, question.sensor(), question.sensor(), TABLE_NOTE);
        expected.add(String.valueOf(answer.note()), answer.sensor(), answer.amount());
      }
      release("looking rows up", backlogs, Trade.FIRST_MILLI + end);
      project.verify(expected);
      System.out.println("  verified");
    }
  }

  /** The first partition's rows are stamped a day later than the others that came with them. */
  void measureBackfill() throws IOException, InterruptedException {
    record Group(long slice, int site) {}
    record Totals(Reading last, long count, long total) {
      Totals plus(Totals other) {
        Reading later = other.last.ts() > last.ts() ? other.last : last;
        return new Totals(later, count + other.count, total + other.total);
      }
    }
    int rows = BACKFILL_ROWS / divisor;
    try (Project project = new Project(node, Broker.PARTITIONS, Reading.STREAM + SLICES);
        Backlogs backlogs = new Backlogs(node, project)) {
      Map<Group, Totals> groups = new HashMap<>();
      for (int index = 0; index < rows; index++) {
        int sensor = index % Broker.PARTITIONS;
        long ts = Trade.FIRST_MILLI + index * SPACING_MILLIS + (sensor == 0 ? DAY_MILLIS : 0);
        Reading row = noted(ts, sensor, index, BACKFILL_NOTE);
        backlogs.add(row);
        groups.merge(
            new Group(ts / SLICE_MILLIS, row.site()),
            new Totals(row, 1, row.amount()),
            Totals::plus);
      }
      long end = Trade.FIRST_MILLI + rows * SPACING_MILLIS + DAY_MILLIS + SLICE_MILLIS;
      release("backfill", backlogs, end);
      Digest expected = new Digest();
      for (Totals each : groups.values()) {
        expected.add(String.valueOf(each.last().note()), each.count(), (double) each.total());
      }
      project.verify(expected);
      System.out.println("  verified");
    }
  }

  /** Looks at the heap after each fifth of the rows. The pauses for that are in the time. */
  private void release(String title, Backlogs backlogs, long until)
      throws IOException, InterruptedException {
    List<Long> heap = new ArrayList<>();
    List<Long> disk = new ArrayList<>();
    Backlogs.Progress look =
        share -> {
          if (share * 5 >= heap.size() + 1) {
            heap.add(node.liveBytes() / 1_000_000);
            disk.add(node.diskBytes() / 1_000_000);
          }
        };
    Cost cost = backlogs.release(until, look);
    look.reached(1);
    System.out.printf(
        Locale.ROOT,
        "%s: %,d rows in %.1f s, %,.0f rows/s, %.1f CPU us/row%n  live heap %s MB, disk %s MB%n",
        title,
        cost.rows(),
        cost.time().toMillis() / 1e3,
        cost.rowsPerSecond(),
        cost.cpuMicrosPerRow(),
        heap,
        disk);
  }

  /** Visits each number once, out of order: RocksDB has little to do for keys that rise. */
  private static int scatter(int index, int count) {
    long prime = 15_485_863;
    return (int) (index * prime % count);
  }

  /** Its note is random text, which RocksDB cannot compress. */
  private static Reading noted(long ts, int sensor, long seed, int length) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] bytes = new byte[length * 3 / 4];
    random.nextBytes(bytes);
    String note = Base64.getEncoder().encodeToString(bytes);
    return new Reading(
        ts, sensor, random.nextInt(Reading.SITES), random.nextInt(Reading.AMOUNTS), note);
  }
}
