package dev.millrace.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Plan;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.state.store.MemoryStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the approximate aggregates to the bounds in docs/language/approximate.md. */
class SketchBoundsTest {
  private static final String SLICE = " FROM S WINDOW TUMBLING (1 HOUR)";

  private record Input(long group, long number, double real) {}

  @Test
  void distinctCountsAreExactUpTo512AndThenKeepTheirStandardError() {
    String query =
        "SELECT g, APPROX_COUNT_DISTINCT(n), APPROX_COUNT_DISTINCT('user' || n)"
            + SLICE
            + " GROUP BY g";
    for (Row row : run(query, 20 * 512 * 2, i -> new Input(i % 20, i % (20 * 512), 0))) {
      assertThat(List.of(row.getLong(1), row.getLong(2))).containsOnly(512L);
    }
    for (int[] size : new int[][] {{100, 513}, {60, 5_000}, {15, 60_000}}) {
      int groups = size[0];
      int values = size[1];
      List<Double> errors = new ArrayList<>();
      for (Row row : run(query, groups * values, i -> new Input(i % groups, i, 0))) {
        errors.add(row.getLong(1) / (double) values - 1);
        errors.add(row.getLong(2) / (double) values - 1);
      }
      assertThat(errors).hasSize(2 * groups).allMatch(error -> Math.abs(error) < 0.05);
      double measured = Math.sqrt(errors.stream().mapToDouble(e -> e * e).average().orElseThrow());
      // A deviation that is measured on n samples is itself uncertain by 1 / sqrt(2n).
      assertThat(measured)
          .isPositive()
          .isLessThan(0.012 * (1 + 3 / Math.sqrt(2.0 * errors.size())));
    }
  }

  @Test
  void percentilesAreWithinTheirShareOfTheExactOnes() {
    List<ToDoubleFunction<SplittableRandom>> distributions =
        List.of(
            random -> random.nextDouble(1000),
            random -> Math.exp(random.nextGaussian() * 20),
            random -> -1 / random.nextDouble(1e-9, 1),
            random -> random.nextDouble() * 1e-310);
    String items =
        Stream.of("0", "0.01", "0.5", "0.999", "1")
            .flatMap(p -> Stream.of("f, " + p, "n, " + p))
            .map(
                arguments ->
                    "PERCENTILE(%s), APPROX_PERCENTILE(%s)".formatted(arguments, arguments))
            .collect(Collectors.joining(", "));
    for (ToDoubleFunction<SplittableRandom> distribution : distributions) {
      SplittableRandom random = new SplittableRandom(1);
      LongFunction<Input> input =
          i ->
              new Input(
                  0,
                  random.nextLong() >>> random.nextInt(1, 64),
                  distribution.applyAsDouble(random));
      List<Row> rows = new ArrayList<>(run("SELECT " + items + SLICE, 20_000, input));
      rows.addAll(run("SELECT " + items + " FROM S KEEP 100 ROWS", 1_000, input));
      assertThat(rows).hasSize(1_001);
      for (Row row : rows) {
        for (int column = 0; column < row.width(); column += 2) {
          double exact = row.getDouble(column);
          assertThat(Math.abs(row.getDouble(column + 1) - exact))
              .isLessThanOrEqualTo(0.004 * Math.abs(exact));
        }
      }
    }
  }

  @Test
  void topCountsAreNeverLowAndMissNoFrequentValue() throws IOException {
    int rows = 100_000;
    int counters = 200;
    SplittableRandom random = new SplittableRandom(2);
    Map<Long, Long> exact = new HashMap<>();
    LongFunction<Input> skewed =
        i -> {
          // What is frequent changes halfway, so that the later favourites inherit counters.
          long value = (long) Math.exp(random.nextDouble(12)) + (i < rows / 2 ? 0 : 1_000_000);
          exact.merge(value, 1L, Long::sum);
          return new Input(0, value, 0);
        };
    String json = run("SELECT APPROX_TOP_K(n, 200, 200)" + SLICE, rows, skewed).get(0).getString(0);
    Map<Long, Long> found = new LinkedHashMap<>();
    for (JsonNode entry : new ObjectMapper().readTree(json)) {
      found.put(entry.get("value").asLong(), entry.get("count").asLong());
    }
    assertThat(List.copyOf(found.values()))
        .hasSize(counters)
        .isSortedAccordingTo(Comparator.reverseOrder());
    found.forEach(
        (value, count) ->
            assertThat(count - exact.get(value)).isBetween(0L, (long) rows / counters));
    exact.values().removeIf(count -> count <= rows / counters);
    assertThat(found.keySet()).containsAll(exact.keySet());
    assertThat(exact).hasSizeGreaterThan(10);
  }

  @Test
  void theStoredStateStopsGrowing() {
    String query =
        "SELECT APPROX_COUNT_DISTINCT(n), APPROX_PERCENTILE(f, 0.5), APPROX_TOP_K(n, 3)" + SLICE;
    long few = storedBytes(query, 20_000);
    assertThat(few).isBetween(4_096L, 100_000L);
    assertThat(storedBytes(query, 200_000)).isLessThan(few * 5 / 4);
  }

  @Test
  void theAnswerIsTheSameAtAnyParallelismAndThroughRestarts() {
    String items =
        "SELECT APPROX_COUNT_DISTINCT(n), APPROX_PERCENTILE(f, 0.9), APPROX_TOP_K(n % 90, 5, 20)";
    LongFunction<Input> input = i -> new Input(i % 2, i * i % 2_003, i * 7919 % 1_009 / 7.0);
    for (String query :
        List.of(
            items + " FROM S WINDOW TUMBLING (2 SECONDS)",
            items + " FROM S GROUP BY g OUTPUT EVERY 100 ROWS",
            items + " FROM S WINDOW SLIDING (2 SECONDS, 1 SECOND)",
            "SELECT APPROX_COUNT_DISTINCT(n) FROM S WINDOW SLIDING (2 SECONDS, 0.5 SECONDS)",
            "SELECT APPROX_COUNT_DISTINCT(n) FROM S WINDOW TUMBLING (2 SECONDS)")) {
      List<Row> plain = run(query, 3_000, input);
      RunOptions shaken = RunOptions.PLAIN.shuffledBy(3).restarting(RunOptions.Restarts.SOMETIMES);
      List<Row> split = run(plan(query, 4), shaken, 3_000, input, true);
      assertThat(plain).isNotEmpty().hasSameSizeAs(split);
      for (int i = 0; i < plain.size(); i++) {
        assertThat(split.get(i).sameValues(plain.get(i))).as("%s, row %d", query, i).isTrue();
      }
    }
  }

  /** Stored sketches are continued by later releases, so the hash must never change. */
  @Test
  void theEstimateOfAKnownSetIsFixed() {
    List<Row> rows =
        run("SELECT APPROX_COUNT_DISTINCT(n)" + SLICE, 10_000, i -> new Input(0, i, 0));
    assertThat(rows.get(0).getLong(0)).isEqualTo(10_118);
  }

  private static long storedBytes(String query, int count) {
    List<MemoryStore> stores = new ArrayList<>();
    Supplier<MemoryStore> making =
        () -> {
          stores.add(new MemoryStore());
          return stores.get(stores.size() - 1);
        };
    RunOptions options = RunOptions.PLAIN.storedIn(making, 64 << 20);
    run(plan(query, 1), options, count, i -> new Input(0, i, 1 + i * 0.618 % 100), false);
    long bytes = 0;
    for (MemoryStore store : stores) {
      try (var cursor = store.scan(new byte[0], new byte[] {-1, -1, -1})) {
        while (cursor.next()) {
          bytes += cursor.value().length;
        }
      }
    }
    return bytes;
  }

  private static List<Row> run(String query, int count, LongFunction<Input> input) {
    return run(plan(query, 1), RunOptions.PLAIN, count, input, true);
  }

  /** Rows are a millisecond apart. */
  private static List<Row> run(
      Plan plan, RunOptions options, int count, LongFunction<Input> input, boolean drain) {
    List<Row> results = new ArrayList<>();
    try (LocalRun run = new LocalRun(plan, options, (stream, row) -> results.add(row))) {
      for (long i = 0; i < count; i++) {
        Input values = input.apply(i);
        Row row = new Row(3);
        row.setLong(0, values.group());
        row.setLong(1, values.number());
        row.setDouble(2, values.real());
        row.setTime(i * Micros.PER_MILLI);
        run.offer(0, run.partitionOf(0, row), row, null);
      }
      run.settle();
      if (drain) {
        run.drain();
      }
      run.commit();
    }
    results.sort(Comparator.comparingLong(Row::time));
    return results;
  }

  private static Plan plan(String query, int partitions) {
    String text = "CREATE INPUT STREAM S SCHEMA (g LONG, n LONG, f FLOAT);" + query;
    return Stager.plan(
        Compiler.compile(ProjectText.of("sketch", text), Target.CASE).program(),
        Layout.of(partitions));
  }
}
