package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;

/** SUM and AVG of integers and intervals. The sum is {@code low + wraps * 2^64}, so never wrong. */
final class IntegerSum implements Mergeable {
  private final int input;
  private final int count;
  private final int low;
  private final int wraps;

  IntegerSum(Layout layout, Argument value) {
    input = value.column();
    count = layout.word();
    low = layout.word();
    wraps = layout.word();
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    addTo(group.words, inputs.getLong(input));
    group.words[count]++;
  }

  @Override
  public void merge(Accumulators group, Accumulators newer) {
    addTo(group.words, newer.words[low]);
    group.words[wraps] += newer.words[wraps];
    group.words[count] += newer.words[count];
  }

  private void addTo(long[] words, long value) {
    long sum = words[low] + value;
    if (((words[low] ^ sum) & (value ^ sum)) < 0) {
      words[wraps] += Long.signum(value);
    }
    words[low] = sum;
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    long[] words = group.words;
    long value = inputs.getLong(input);
    long sum = words[low] - value;
    if (((words[low] ^ value) & (words[low] ^ sum)) < 0) {
      words[wraps] -= Long.signum(value);
    }
    words[low] = sum;
    words[count]--;
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    if (call.function() == AggregateFunction.SUM) {
      return (group, results, column) -> {
        if (group.words[wraps] != 0) {
          failures.report("overflow");
        } else if (group.words[count] > 0) {
          results.setLong(column, group.words[low]);
        }
      };
    }
    boolean interval = call.type() == Type.INTERVAL;
    return (group, results, column) -> {
      long[] words = group.words;
      if (words[count] == 0) {
        return;
      }
      if (interval) {
        results.setLong(column, sum(words).over(Exact.of(words[count])).toNearestLong());
      } else {
        double sum = words[wraps] == 0 ? (double) words[low] : sum(words).toDouble();
        results.setDouble(column, sum / words[count]);
      }
    };
  }

  private Exact sum(long[] words) {
    return Exact.of(words[wraps]).times(Exact.of(0x1p64)).plus(Exact.of(words[low]));
  }
}
