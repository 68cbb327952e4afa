package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;

/**
 * SUM and AVG of FLOATs. The sum is exactly {@code high + low + rest}, and is rounded once, as it
 * is read. So it does not depend on the order of adding, and removing a row undoes adding it.
 *
 * <p>Two doubles hold about 106 bits, which is enough for most data. What they cannot hold goes to
 * {@code rest}, which is slower, and is absent again once the extreme values have left.
 */
final class FloatSum implements Mergeable {
  private final int input;
  private final int count;
  private final int high;
  private final int low;
  private final Layout.Part<Exact> rest;

  FloatSum(Layout layout, Argument value) {
    input = value.column();
    count = layout.word();
    high = layout.floatWord();
    low = layout.floatWord();
    rest = layout.part(Exact.CODEC, () -> Exact.ZERO);
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    group.words[count]++;
    accumulate(group, inputs.getDouble(input));
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    group.words[count]--;
    accumulate(group, -inputs.getDouble(input));
  }

  @Override
  public void merge(Accumulators group, Accumulators newer) {
    group.words[count] += newer.words[count];
    accumulate(group, get(newer, high));
    accumulate(group, get(newer, low));
    Exact more = rest.find(newer);
    if (more != null) {
      split(group, sum(group).plus(more));
    }
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    boolean mean = call.function() == AggregateFunction.AVG;
    return (group, results, column) -> {
      long rows = group.words[count];
      if (rows == 0) {
        return;
      }
      double result =
          rest.find(group) == null ? get(group, high) + get(group, low) : sum(group).toDouble();
      if (mean) {
        result =
            Double.isFinite(result) ? result / rows : sum(group).over(Exact.of(rows)).toDouble();
      }
      failures.setIfFinite(result, results, column);
    };
  }

  private void accumulate(Accumulators group, double value) {
    double oldHigh = get(group, high);
    double oldLow = get(group, low);
    double newHigh = oldHigh + value;
    double carried = lostBy(newHigh, oldHigh, value);
    double newLow = oldLow + carried;
    // An overflow anywhere above makes this NaN.
    if (lostBy(newLow, oldLow, carried) == 0 && rest.find(group) == null) {
      set(group, high, newHigh);
      set(group, low, newLow);
    } else {
      split(group, sum(group).plus(Exact.of(value)));
    }
  }

  /** Knuth's two-sum: exactly what rounding took from {@code a + b}. */
  private static double lostBy(double sum, double a, double b) {
    double partOfB = sum - a;
    return (a - (sum - partOfB)) + (b - partOfB);
  }

  private void split(Accumulators group, Exact sum) {
    Exact left = peel(group, low, peel(group, high, sum));
    rest.set(group, left.signum() == 0 ? null : left);
  }

  /** Puts the nearest double into a word, and gives what remains. */
  private static Exact peel(Accumulators group, int word, Exact sum) {
    double nearest = sum.toDouble();
    set(group, word, Double.isFinite(nearest) ? nearest : 0);
    return sum.minus(Exact.of(get(group, word)));
  }

  private Exact sum(Accumulators group) {
    Exact sum = Exact.of(get(group, high)).plus(Exact.of(get(group, low)));
    Exact more = rest.find(group);
    return more == null ? sum : sum.plus(more);
  }

  private static double get(Accumulators group, int word) {
    return Double.longBitsToDouble(group.words[word]);
  }

  private static void set(Accumulators group, int word, double value) {
    group.words[word] = Double.doubleToRawLongBits(value);
  }
}
