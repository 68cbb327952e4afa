package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;

/** COUNT of some of a group's rows. */
final class Count implements Mergeable {
  private final int count;

  Count(Layout layout) {
    count = layout.word();
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    group.words[count]++;
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    group.words[count]--;
  }

  @Override
  public void merge(Accumulators group, Accumulators newer) {
    group.words[count] += newer.words[count];
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    return (group, results, column) -> results.setLong(column, group.words[count]);
  }
}
