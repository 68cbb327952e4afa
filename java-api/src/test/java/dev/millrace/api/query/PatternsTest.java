package dev.millrace.api.query;

import static dev.millrace.api.query.Expressions.col;
import static dev.millrace.api.query.Streams.A;
import static dev.millrace.api.query.Streams.B;
import static dev.millrace.api.query.Streams.C;
import static dev.millrace.api.query.Streams.D;
import static dev.millrace.api.query.Streams.rows;
import static dev.millrace.api.query.Streams.run;
import static dev.millrace.api.query.Streams.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** The rows of the pattern operators, alone and nested. */
class PatternsTest {
  private static final Value ID = col("id");
  private static final Value N = col("n");
  private static final TimeWindow TEN = Window.tumbling(seconds(10));
  private static final Query a = A.project(N.as("a"));
  private static final Query b = B.project(N.as("b"));
  private static final Query c = C.project(N.as("c"));
  private static final String[] PAIRS = {"B 1 0 1", "A 2 0 2", "B 2 0 3", "B 4 0 4", "B 11 0 5"};

  @Test
  void andPairsRowsInAnyOrder() {
    assertThat(run(a.andWith(b).window(TEN), PAIRS)).containsExactly("2 1", "2 3", "2 4");
    assertThat(run(a.andWith(b).within(seconds(10)), PAIRS))
        .containsExactly("2 1", "2 3", "2 4", "2 5");
  }

  @Test
  void aSequenceNeedsStrictlyRisingTimestamps() {
    assertThat(run(a.seqWith(b).window(TEN), PAIRS)).containsExactly("2 4");
    assertThat(run(a.seqWith(b).within(seconds(10)), PAIRS)).containsExactly("2 4", "2 5");
  }

  @Test
  void orTakesARowOfEither() {
    Query query = A.filter(N.lt(2)).orWith(B.filter(N.gt(3))).project(N);
    assertThat(run(query, "A 1 0 1", "A 2 0 2", "B 3 0 3", "B 4 0 4")).containsExactly("1", "4");
  }

  @Test
  void notTakesTheRowsWithoutAPartner() {
    String[] input = {"B 1 1 0", "A 2 1 1", "A 8 2 2", "B 11 2 0", "A 25 3 3"};
    Match unpaid = A.not(B).where(ID).equalsTo(ID);
    assertThat(run(unpaid.window(TEN), input)).containsExactly("8 2 2", "25 3 3");
    assertThat(run(A.not(B).window(TEN), input)).containsExactly("25 3 3");
    assertThat(rows(unpaid.within(seconds(5)).project(N), input))
        .map(Object::toString)
        .containsExactly("1970-01-01T00:00:07Z {n=1}", "1970-01-01T00:00:30Z {n=3}");
  }

  @Test
  void timesHoldsTheCountWithinBothBounds() {
    String[] input = {
      "A 1 1 0", "A 11 1 0", "A 12 2 0", "A 21 1 0", "A 22 1 0", "A 23 1 0", "A 24 2 0"
    };
    assertThat(run(A.times(2, 3).window(TEN), input)).containsExactly("10 20 2");
    assertThat(run(A.times(2, 3).byKey(ID).window(TEN), input)).containsExactly("20 30 1 3");
    assertThat(run(A.timesAtLeast(2).window(TEN), input)).containsExactly("10 20 2", "20 30 4");
    assertThat(run(A.times().window(TEN), input)).containsExactly("0 10 1", "10 20 2", "20 30 4");
  }

  @Test
  void aSequenceGoesByTheRowsOfAnInnerMatch() {
    String[] input = {"B 1 0 1", "A 2 0 2", "C 3 0 3", "B 4 0 4", "A 5 0 5"};
    Query nested = a.seqWith(b.andWith(c).window(TEN)).window(TEN);
    assertThat(run(nested, input)).containsExactly("2 4 3");
    assertThat(rows(nested, input).get(0).values()).containsOnlyKeys("a", "b", "c");
    assertThat(run(a.seqWith(b.andWith(c).within(seconds(10))).within(seconds(10)), input))
        .containsExactly("2 4 3");
    assertThat(run(b.seqWith(c).window(TEN).seqWith(a).window(TEN), input))
        .containsExactly("1 3 5");
  }

  @Test
  void anOuterIntervalCoversAllOfAnInnerMatch() {
    Query query = a.seqWith(b).within(seconds(5)).seqWith(c).within(seconds(6));
    assertThat(run(query, "A 1 0 1", "A 3 0 3", "B 5 0 5", "C 7 0 7")).containsExactly("3 5 7");
  }

  @Test
  void repetitionAndAbsenceNest() {
    Query guessed =
        A.timesAtLeast(2)
            .byKey(ID)
            .window(TEN)
            .seqWith(B.not(C).where(ID).equalsTo(ID).window(TEN))
            .where(ID)
            .equalsTo(ID)
            .window(TEN)
            .project(col("count"), N);
    assertThat(
            run(
                guessed, "A 1 1 0", "A 1 2 0", "B 2 1 7", "A 3 1 0", "A 3 2 0", "B 4 1 8",
                "B 4 2 9", "C 5 2 0"))
        .containsExactly("2 8");
  }

  /** ((A and B, mapped) or C) then D, unless A has a row with the same n: by brute force. */
  @Test
  void nestedPatternsInSlidingWindowsMatchOnceInEachSlice() {
    TimeWindow sliding = Window.sliding(seconds(10), seconds(3));
    Query query =
        a.andWith(b)
            .window(sliding)
            .map("a", col("a").plus(col("b")))
            .project(col("a"))
            .orWith(c)
            .seqWith(D.project(N.as("d")))
            .window(sliding)
            .not(A)
            .where(col("d"))
            .equalsTo(N)
            .window(sliding);
    for (int seed = 0; seed < 3; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<Input> input = new ArrayList<>();
      for (int i = 0, time = 10; i < 40; i++, time += random.nextInt(3)) {
        input.add(new Input("ABCD".charAt(random.nextInt(4)), time, random.nextInt(9)));
      }
      List<String> expected = new ArrayList<>();
      for (int end = 10; end < 200; end += 3) {
        int close = end;
        List<Input> slice =
            input.stream().filter(x -> x.time < close && x.time >= close - 10).toList();
        matches(slice).forEach(match -> expected.add(close + ": " + match));
      }
      assertThat(rows(query, input.stream().map(Input::line).toArray(String[]::new)))
          .map(row -> (row.time().getEpochSecond() + 1) + ": " + Streams.show(row))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void timesCountsTheMatchesOfItsOwnSlidingSlice() {
    TimeWindow sliding = Window.sliding(seconds(10), seconds(5));
    assertThat(run(a.andWith(b).window(sliding).times().window(sliding), PAIRS))
        .containsExactly("-5 5 3", "0 10 3");
  }

  private record Input(char stream, int time, int n) {
    String line() {
      return stream + " " + time + " 0 " + n;
    }
  }

  private static List<String> matches(List<Input> slice) {
    List<Input> firsts = new ArrayList<>(of(slice, 'C'));
    for (Input x : of(slice, 'A')) {
      for (Input y : of(slice, 'B')) {
        firsts.add(new Input('-', Math.max(x.time, y.time), x.n + y.n));
      }
    }
    List<String> found = new ArrayList<>();
    for (Input first : firsts) {
      for (Input last : of(slice, 'D')) {
        if (first.time < last.time && of(slice, 'A').stream().noneMatch(x -> x.n == last.n)) {
          found.add(first.n + " " + last.n);
        }
      }
    }
    return found;
  }

  private static List<Input> of(List<Input> slice, char stream) {
    return slice.stream().filter(row -> row.stream == stream).toList();
  }
}
