package dev.millrace.engine.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Constant;
import dev.millrace.planner.function.Functions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every aggregate against recomputing. {@code -Dseeds=N} tries more histories. */
class AggregationTest {
  private static final Expression FLOAT = new Expression.Field(0, 0, Type.FLOAT);
  private static final Expression LONG = new Expression.Field(0, 1, Type.LONG);
  private static final Expression TEXT = new Expression.Field(0, 2, Type.STRING);
  private static final Expression SPAN = new Expression.Field(0, 3, Type.INTERVAL);
  private static final Expression FLAG = new Expression.Field(0, 4, Type.BOOLEAN);
  private static final List<AggregateCall> CALLS = allCalls();

  /** What a history's numbers are like. */
  private enum Data {
    /** Many ties. */
    FEW,
    /** A large mean and a small spread, which ruins textbook variance in floating point. */
    PRICES,
    /** Sums that overflow, and terms that vanish next to others. */
    EXTREME,
    /** Every row is a contender for MIN. */
    RISING
  }

  static Stream<Arguments> histories() {
    return IntStream.range(0, Integer.getInteger("seeds", 6))
        .boxed()
        .flatMap(seed -> Stream.of(Removal.values()).map(removal -> Arguments.of(removal, seed)));
  }

  @Test
  void coversEveryBuiltInAggregate() {
    assertThat(CALLS.stream().map(AggregateCall::function))
        .containsAll(
            EnumSet.complementOf(
                EnumSet.of(
                    AggregateFunction.PLUG_IN,
                    AggregateFunction.DEFINED,
                    // Estimates differ from recomputing; SketchBoundsTest holds them to their
                    // bounds.
                    AggregateFunction.APPROX_COUNT_DISTINCT,
                    AggregateFunction.APPROX_PERCENTILE,
                    AggregateFunction.APPROX_TOP_K)));
  }

  @ParameterizedTest
  @MethodSource("histories")
  void agreesWithRecomputingAfterEveryChange(Removal removal, int seed) {
    Data data = List.of(Data.FEW, Data.PRICES, Data.EXTREME).get(seed % 3);
    run(removal, data, new Random(seed), 40, 8, 1);
  }

  @ParameterizedTest
  @EnumSource
  void agreesWhenTheGroupSpansManyPages(Removal removal) {
    run(removal, Data.RISING, new Random(1), 1500, 600, 300);
  }

  @ParameterizedTest
  @EnumSource
  void whatEachCommitWritesDoesNotGrowWithTheGroup(Removal removal) {
    List<AggregateCall> calls =
        List.of(
            call("AVG", FLOAT),
            call("MIN", FLOAT),
            call("MEDIAN", FLOAT),
            call("STDDEV", FLOAT),
            call("FIRST", FLOAT));
    StoredGroup group = new StoredGroup(calls, removal);
    Random random = new Random(1);
    for (int i = 0; i < 50_000; i++) {
      group.add(row(Data.RISING, random, i), i);
    }
    assertThat(group.storedBytes()).isLessThan(8_000);
  }

  @ParameterizedTest
  @EnumSource
  void mergedRunsOfRowsGiveTheSameDigitsAsAllTheRows(Data data) {
    Random random = new Random(1);
    List<AggregateCall> merging = CALLS.stream().filter(AggregateCall::merges).toList();
    StoredGroup group = new StoredGroup(merging, Removal.NEVER);
    List<Row> rows = new ArrayList<>();
    for (int pane = 0; pane < 30; pane++) {
      List<Row> run =
          Stream.generate(() -> row(data, random, rows.size())).limit(random.nextInt(5)).toList();
      rows.addAll(run);
      group.merge(run);
      group.restart();

      assertThat(group.results().sameValues(group.resultsOver(rows))).as("pane %d", pane).isTrue();
    }
  }

  @Test
  void aSlidingExtremeFollowsLongRunsThatTurn() {
    StoredGroup group =
        new StoredGroup(List.of(call("MIN", LONG), call("MAX", LONG)), Removal.OLDEST_FIRST);
    Random random = new Random(1);
    ArrayDeque<Long> held = new ArrayDeque<>();
    long value = 0;
    for (int step = 0; step < 10_000; step++) {
      value += random.nextInt(150) == 0 ? random.nextInt(600) - 300 : step / 1_000 % 2 * 2 - 1;
      held.add(value);
      group.add(rowOf(0, value), step);
      if (held.size() > 400) {
        group.remove(rowOf(0, held.remove()), step - 400);
      }
      if (random.nextInt(100) == 0) {
        group.restart();
      }
      assertThat(group.results().getLong(0)).isEqualTo(Collections.min(held));
      assertThat(group.results().getLong(1)).isEqualTo(Collections.max(held));
    }
  }

  @Test
  void theCommonGroupIsAFewBytes() {
    StoredGroup group = new StoredGroup(List.of(call("COUNT"), call("AVG", FLOAT)), Removal.NEVER);
    group.add(rowOf(12.5, 0), 0);
    group.add(rowOf(20.25, 0), 1);
    assertThat(group.storedBytes()).isLessThanOrEqualTo(10);
  }

  @Test
  void anOverflowIsReportedAndLeavesWithItsRows() {
    StoredGroup group =
        new StoredGroup(List.of(call("SUM", FLOAT), call("SUM", LONG)), Removal.OLDEST_FIRST);
    Row huge = rowOf(Double.MAX_VALUE, Long.MAX_VALUE);
    group.add(huge, 0);
    group.add(huge, 1);
    group.add(rowOf(0.1, 7), 2);
    assertThat(group.results().sameValues(new Row(2))).isTrue();
    assertThat(group.failures).containsExactly("SUM: the result is infinite", "SUM: overflow");
    group.remove(huge, 0);
    group.remove(huge, 1);
    assertThat(group.results().getDouble(0)).isEqualTo(0.1);
    assertThat(group.results().getLong(1)).isEqualTo(7);
  }

  private static void run(
      Removal removal, Data data, Random random, int steps, int usualSize, int checkEvery) {
    StoredGroup group = new StoredGroup(CALLS, removal);
    TreeMap<Long, Row> held = new TreeMap<>();
    for (int step = 1; step <= steps; step++) {
      if (removal != Removal.NEVER && held.size() > random.nextInt(2 * usualSize)) {
        int index = removal == Removal.ANY_ORDER ? random.nextInt(held.size()) : 0;
        long sequence = new ArrayList<>(held.keySet()).get(index);
        group.remove(held.remove(sequence), sequence);
      } else {
        // Under ANY_ORDER an old row can come back.
        long sequence = removal == Removal.ANY_ORDER ? random.nextLong() : step;
        held.put(sequence, row(data, random, step));
        group.add(held.get(sequence), sequence);
      }
      if (random.nextInt(3 * checkEvery) == 0) {
        group.restart();
      }
      if (step % checkEvery == 0) {
        check(group, List.copyOf(held.values()));
      }
    }
    group.restart();
    if (removal == Removal.NEVER || random.nextBoolean()) {
      group.clear();
    } else {
      held.forEach((sequence, row) -> group.remove(row, sequence));
    }
    check(group, List.of());
    group.restart();
    assertThat(group.store.size()).as("entries left in the store").isZero();
  }

  private static void check(StoredGroup group, List<Row> rows) {
    Row results = group.results();
    Row withoutHistory = group.resultsOver(rows);
    for (int i = 0; i < CALLS.size(); i++) {
      AggregateCall call = CALLS.get(i);
      Object actual = results.boxed(i, call.type());
      Object expected = Afresh.compute(call, rows);
      assertThat(actual)
          .as("last digit of %s", call)
          .isEqualTo(withoutHistory.boxed(i, call.type()));
      if (expected instanceof Double number && call.function() != AggregateFunction.SUM) {
        double tolerance = Math.abs(number) * 1e-12 + Double.MIN_NORMAL;
        assertThat((Double) actual).as("%s", call).isCloseTo(number, within(tolerance));
      } else {
        assertThat(actual).as("%s", call).isEqualTo(expected);
      }
    }
  }

  private static Row row(Data data, Random random, int step) {
    Row row =
        switch (data) {
          case FEW -> rowOf((random.nextInt(5) - 2) * 0.1, random.nextInt(4) - 1);
          case PRICES -> rowOf(1e9 + random.nextInt(1000) / 100.0, random.nextInt(1000));
          case EXTREME ->
              rowOf(
                  random.nextInt(4) == 0
                      ? Double.MAX_VALUE * (random.nextDouble() * 2 - 1)
                      : Math.scalb(random.nextDouble() - 0.5, random.nextInt(400) - 200),
                  random.nextLong() >> random.nextInt(3));
          case RISING -> rowOf(step + random.nextDouble(), -step);
        };
    String[] words = {"", "a", "ab", "\uFFFD", "😀"};
    row.setObject(
        2, data == Data.RISING ? "w" + (10_000 + step) : words[random.nextInt(words.length)]);
    row.setLong(3, row.getLong(1));
    row.setBoolean(4, random.nextInt(3) > 0);
    if (random.nextInt(3) == 0) {
      row.setNull(random.nextInt(row.width()));
    }
    return row;
  }

  private static Row rowOf(double fraction, long whole) {
    Row row = new Row(5);
    row.setDouble(0, fraction);
    row.setLong(1, whole);
    return row;
  }

  private static List<AggregateCall> allCalls() {
    List<AggregateCall> plain = new ArrayList<>();
    for (String name : List.of("SUM", "AVG", "MEDIAN", "MIN", "MAX")) {
      Stream.of(FLOAT, LONG, SPAN).forEach(value -> plain.add(call(name, value)));
    }
    for (String name : List.of("STDDEV", "STDDEV_POP", "VAR_SAMP", "VAR_POP")) {
      Stream.of(FLOAT, LONG).forEach(value -> plain.add(call(name, value)));
    }
    Stream.of("COVAR_SAMP", "COVAR_POP", "CORR", "REGR_SLOPE", "REGR_INTERCEPT", "WEIGHTED_AVG")
        .forEach(name -> plain.add(call(name, FLOAT, LONG)));
    Stream.of("COUNT", "MIN", "MAX").forEach(name -> plain.add(call(name, TEXT)));
    for (String name : List.of("MIN_BY", "MAX_BY")) {
      plain.addAll(List.of(call(name, TEXT, FLOAT), call(name, LONG, TEXT)));
    }
    Stream.of(0.0, 0.3, 1.0).forEach(p -> plain.add(call("PERCENTILE", FLOAT, Constant.of(p))));
    plain.add(call("STRING_AGG", TEXT, Constant.of(", ")));
    List<AggregateCall> all = new ArrayList<>();
    plain.forEach(
        call -> all.addAll(List.of(call, with(call, true, null), with(call, true, FLAG))));
    plain.add(call("COUNT"));
    for (String name : List.of("FIRST", "LAST")) {
      plain.addAll(List.of(call(name, FLOAT), call(name, TEXT, Constant.of(Type.INTEGER, 2))));
    }
    plain.forEach(call -> all.addAll(List.of(call, with(call, false, FLAG))));
    return all.stream().distinct().toList();
  }

  private static AggregateCall call(String name, Expression... arguments) {
    return Functions.aggregate(name, List.of(arguments), false, null);
  }

  private static AggregateCall with(AggregateCall call, boolean distinct, Expression filter) {
    return Functions.aggregate(call.function().name(), call.arguments(), distinct, filter);
  }
}
