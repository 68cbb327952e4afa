package dev.millrace.api.query;

import static dev.millrace.api.query.Expressions.avg;
import static dev.millrace.api.query.Expressions.call;
import static dev.millrace.api.query.Expressions.col;
import static dev.millrace.api.query.Expressions.count;
import static dev.millrace.api.query.Expressions.countDistinct;
import static dev.millrace.api.query.Expressions.lit;
import static dev.millrace.api.query.Expressions.max;
import static dev.millrace.api.query.Expressions.median;
import static dev.millrace.api.query.Expressions.min;
import static dev.millrace.api.query.Expressions.sum;
import static dev.millrace.api.query.Expressions.timestamp;
import static dev.millrace.api.query.Expressions.when;
import static dev.millrace.api.query.Streams.A;
import static dev.millrace.api.query.Streams.B;
import static dev.millrace.api.query.Streams.rows;
import static dev.millrace.api.query.Streams.run;
import static dev.millrace.api.query.Streams.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rows of each operator on one row at a time, on windows and on two streams. */
class OperatorsTest {
  private static final Value ID = col("id");
  private static final Value N = col("n");
  private static final TimeWindow TEN = Window.tumbling(seconds(10));
  private static final String[] FIVE = {"A 1 1 1", "A 2 2 10", "A 3 1 2", "A 7 1 9", "A 12 1 5"};

  @Test
  void fromPassesEveryRow() {
    assertThat(run(A, "A 1 2 3", "A 4 5 6")).containsExactly("1 2 3", "4 5 6");
  }

  @Test
  void filtersCombineAndKeepTheirGrouping() {
    Query small = A.filter(N.gt(1).and(ID.lt(2))).project(N);
    assertThat(run(small, FIVE)).containsExactly("2", "9", "5");
    Query either = A.filter(N.eq(1).or(N.ge(9))).filter(ID.ne(2)).project(N);
    assertThat(run(either, FIVE)).containsExactly("1", "9");
    Query neither = A.filter(N.between(2, 5).or(N.in(9, 10)).negate()).project(N);
    assertThat(run(neither, FIVE)).containsExactly("1");
  }

  @Test
  void prevSeesOnlyTheRowsThatPassedAFilter() {
    assertThat(run(A.filter(ID.eq(1)).project(call("PREV", N)), FIVE))
        .containsExactly("null", "1", "2", "9");
  }

  @Test
  void projectChoosesAndRenames() {
    Query query = A.project(N.as("id"), ID.as("n")).filter(ID.eq(3));
    assertThat(rows(query, "A 1 2 3", "A 2 3 4"))
        .singleElement()
        .hasToString("1970-01-01T00:00:01Z {id=3, n=2}");
  }

  @Test
  void mapReplacesAColumnInItsPlaceOrAddsOne() {
    Query query =
        A.map("n", N.plus(1))
            .map("product", ID.times(N))
            .map("power", ID.power(N))
            .map("rest", N.mod(ID));
    var row = rows(query, "A 1 2 4").get(0);
    assertThat(row.values().keySet()).containsExactly("ts", "id", "n", "product", "power", "rest");
    assertThat(Streams.show(row)).isEqualTo("1 2 5 10 32.0 1");
  }

  @Test
  void expressionsMeanWhatTheirCallsSay() {
    Query query =
        A.project(
            N.minus(ID.minus(1)),
            N.plus(ID).times(2),
            lit(24).dividedBy(N.times(ID)),
            N.negate().negate().minus(-1),
            N.cast(Type.FLOAT).dividedBy(8),
            when(N.isNull(), lit("none"), call("UPPER", lit("n").concat(N))),
            timestamp().plus(seconds(2)),
            lit("abc").like("a%").and(N.isNotNull()));
    assertThat(run(query, "A 1 2 4")).containsExactly("3 12 3 5 0.5 N4 3 true");
  }

  @Test
  void tumblingWindowsWithAKeyAndEveryAggregate() {
    Query query = A.window(TEN).byKey(ID).apply(sum(N), min(N), max(N), count(), avg(N), median(N));
    assertThat(run(query, FIVE))
        .containsExactly(
            "0 10 1 12 1 9 3 4.0 2.0", "0 10 2 10 10 10 1 10.0 10.0", "10 20 1 5 5 5 1 5.0 5.0");
    assertThat(String.join(" ", rows(query, FIVE).get(0).values().keySet()))
        .isEqualTo("start end id sum_n min_n max_n count avg_n median_n");
  }

  @Test
  void aGlobalWindowWithNamedAggregates() {
    Query query =
        A.window(TEN)
            .apply(
                sum(N).as("total"), countDistinct(ID).as("ids"), count().filter(N.gt(5)).as("big"))
            .project(col("total"), col("ids"), col("big"));
    assertThat(run(query, FIVE)).containsExactly("22 2 2", "5 1 0");
  }

  @Test
  void keysMayBeComputed() {
    Query query =
        A.window(Window.tumbling(seconds(20), seconds(1))).byKey(N.mod(2).as("odd")).apply(sum(N));
    assertThat(run(query, FIVE)).containsExactly("1 21 0 12", "1 21 1 15");
  }

  @Test
  void slidingWindowsWithAKeyAndWithout() {
    Grouping sliding = A.window(Window.sliding(seconds(10), seconds(5)));
    assertThat(run(sliding.apply(sum(N)), FIVE))
        .containsExactly("-5 5 13", "0 10 22", "5 15 14", "10 20 5");
    assertThat(run(sliding.byKey(ID).apply(sum(N)), FIVE))
        .containsExactly(
            "-5 5 1 3", "-5 5 2 10", "0 10 1 12", "0 10 2 10", "5 15 1 14", "10 20 1 5");
  }

  @Test
  void windowsOfRowsAndSessions() {
    assertThat(run(A.window(Window.tumblingRows(2)).byKey(ID).apply(sum(N)), FIVE))
        .containsExactly("1 3 1 3", "7 12 1 14");
    assertThat(run(A.filter(N.gt(1)).window(Window.slidingRows(3, 1)).apply(sum(N)), FIVE))
        .containsExactly("2 7 21", "3 12 16");
    assertThat(run(A.window(Window.session(seconds(5))).apply(count()), FIVE))
        .containsExactly("1 12 4", "12 17 1");
  }

  @Test
  void aKeepWindowHoldsOnlyTheRowsThatPassedTheFilter() {
    assertThat(run(A.filter(ID.eq(1)).keep(Keep.rows(2)).apply(sum(N)), FIVE))
        .containsExactly("1", "3", "11", "14");
    assertThat(run(A.keep(Keep.last()).byKey(ID).apply(sum(N)), FIVE))
        .containsExactly("1 1", "2 10", "1 2", "1 9", "1 5");
  }

  @Test
  void everyKeepPolicy() {
    Map<Keep, String> sums = new LinkedHashMap<>();
    sums.put(Keep.all(), "1 11 13 22 27");
    sums.put(Keep.time(seconds(5)), "1 11 13 12 2 11 9 null 5 null");
    sums.put(Keep.time(N.times(lit(seconds(100)))), "1 11 13 22 27 26 24 19 10");
    sums.put(Keep.everyRows(2), "1 11 2 11 5");
    sums.put(Keep.every(seconds(10)), "1 11 13 22 5");
    sums.put(Keep.every(seconds(10), seconds(3)), "1 11 2 11 16");
    sums.put(Keep.until("00:00:05", "00:00:10"), "1 11 13 9 5");
    sums.put(Keep.buckets(1, ID), "1 10 2 11 16");
    sums.put(Keep.everyBuckets(2, N), "1 11 2 11 5");
    sums.put(Keep.largest(2, N), "1 11 12 19 19");
    sums.put(Keep.smallest(1, N).per(ID), "1 11 11 11 11");
    sums.put(Keep.rows(2).per(ID).and(Keep.time(seconds(2000))), "1 11 13 21 24");
    sums.forEach(
        (keep, expected) ->
            assertThat(String.join(" ", run(A.keep(keep).apply(sum(N)), FIVE)))
                .as("%s", keep)
                .isEqualTo(expected));
  }

  @Test
  void aJoinPairsEqualKeysInEachWindow() {
    Query joined = A.joinWith(B).where(ID).equalsTo(ID).window(TEN);
    String[] input = {"A 1 1 10", "B 2 1 20", "B 3 2 30", "B 4 1 40", "A 11 2 50"};
    assertThat(run(joined, input)).containsExactly("1 1 10 2 1 20", "1 1 10 4 1 40");
    assertThat(rows(joined, input).get(0).values()).containsKeys("A_n", "B_n");
    assertThat(run(joined.filter(col("B", "n").gt(20)).project(col("A", "n")), input))
        .containsExactly("10");
    assertThat(run(joined.window(TEN).byKey(col("A_id")).apply(sum(col("B_n"))), input))
        .containsExactly("0 10 1 60");
  }

  @Test
  void aQueryJoinsItselfOnAnyCondition() {
    Query query =
        A.as("x")
            .joinWith(A.filter(N.gt(1)))
            .on(col("x", "n").lt(col("A", "n")))
            .where(ID.plus(1))
            .equalsTo(ID)
            .window(TEN)
            .project(col("x_n"), col("A_n"));
    assertThat(run(query, FIVE)).containsExactly("1 10", "2 10", "9 10");
  }

  @Test
  void joinsOfKeepWindows() {
    Join join = A.joinWith(B).where(ID).equalsTo(ID);
    String[] input = {"B 1 1 10", "B 2 1 20", "A 3 1 1", "B 4 1 30"};
    assertThat(run(join.keep(Keep.last().per(ID)).project(col("B", "n")), input))
        .containsExactly("20");
    assertThat(run(join.keep(Keep.all(), Keep.rows(5)).project(col("B_n")), input))
        .containsExactly("10", "20", "30");
  }

  @Test
  void aUnionHasTheRowsOfBoth() {
    Query both = A.project(N).unionWith(B.project(ID));
    assertThat(run(both, "A 1 0 1", "A 3 0 3", "B 2 2 0")).containsExactlyInAnyOrder("1", "2", "3");
    assertThat(run(both.keep(Keep.rows(2)).apply(sum(N)), "A 1 0 1", "A 3 0 3", "B 2 2 0"))
        .containsExactly("1", "3", "5");
    assertThat(run(both.filter(N.gt(1)).unionWith(A.project(N)), "A 1 0 1", "B 2 2 0"))
        .containsExactly("1", "2");
  }
}
