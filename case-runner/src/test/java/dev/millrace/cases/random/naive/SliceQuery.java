package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gathers the rows of a tumbling slice, and runs over them when it closes. */
final class SliceQuery extends Query {
  private final Schedule.Every bounds;
  private final List<Held> rows = new ArrayList<>();

  SliceQuery(Operator.Slice slice, NaiveRun run) {
    super(
        slice,
        slice.grouping() == null ? List.of() : slice.grouping().keys(),
        slice.grouping(),
        run);
    bounds = slice.bounds();
  }

  @Override
  void answer(int source, Step step, boolean triggers) {
    rows.addAll(step.arrivals());
  }

  @Override
  long nextInstant(long clock) {
    return Math.min(super.nextInstant(clock), end());
  }

  @Override
  void close(long instant) {
    if (end() == instant) {
      Row slice = new Row(2);
      slice.setLong(0, instant - bounds.period());
      slice.setLong(1, instant);
      List<Match> matches =
          rows.stream().map(held -> match(List.of(held))).filter(Objects::nonNull).toList();
      rows.clear();
      output.accept(resultsOf(matches, slice), List.copyOf(byGroup(matches).keySet()));
    }
  }

  private long end() {
    return rows.isEmpty() ? Long.MAX_VALUE : bounds.after(rows.get(0).row.time());
  }
}
